import { useRef, useState } from "preact/hooks";
import type { RequestList, RequestView } from "../../src/wire.ts";
import type { Query } from "../api.ts";
import { Empty, Failure, Heading } from "../parts/states.tsx";
import { count } from "../parts/text.tsx";
import { RequestCard } from "./request-card.tsx";

/** Beyond so many cards that have ended, the oldest go. */
const MOST_ENDED = 50;

/** A card keeps its place when its request ends, and new ones come last, so that none slides under the pointer. */
export function Requests({ query: { data, error } }: { query: Query<RequestList> }) {
  const cards = useRef(new Map<string, RequestView>()).current;
  const atFirst = useRef<ReadonlySet<string>>(undefined);
  const [, redraw] = useState({});
  const listed = new Set(data?.requests.map(({ id }) => id));
  if (data) atFirst.current ??= listed;
  for (const request of data?.requests ?? []) cards.set(request.id, request);
  const ended = [...cards.keys()].filter((id) => !listed.has(id));
  for (const id of ended.slice(0, -MOST_ENDED)) cards.delete(id);

  function clear(): void {
    for (const id of ended) cards.delete(id);
    redraw({});
  }

  return (
    <>
      <Heading title="Requests" about="Calls that were stopped and wait for an answer.">
        <button type="button" disabled={!ended.length} onClick={clear}>
          Clear ended
        </button>
      </Heading>
      <Failure error={error} data={data} />
      {data &&
        [...cards.values()].map((request) => (
          <RequestCard
            key={request.id}
            request={request}
            now={data.now}
            isListed={listed.has(request.id)}
            arrives={!atFirst.current?.has(request.id)}
          />
        ))}
      {data?.total === 0 && (
        <Empty icon="requests" title="Nothing is waiting">
          When an agent needs more than it holds, its request appears here.
        </Empty>
      )}
      {data && data.total > data.requests.length && (
        <p class="aside">
          {count(data.total - data.requests.length, "more request")} will follow as these are answered.
        </p>
      )}
    </>
  );
}
