import { useState } from "preact/hooks";
import type { DoubtList, DoubtView } from "../../src/wire.ts";
import type { Query } from "../api.ts";
import { call } from "../call.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Empty, Failure, Heading } from "../parts/states.tsx";
import { count, nameOf, Text } from "../parts/text.tsx";
import { Reset } from "./reset.tsx";

export function Doubts({ query: { data, error } }: { query: Query<DoubtList> }) {
  const [chosen, setChosen] = useState<DoubtView | "all">();
  const close = () => setChosen(undefined);

  async function endAll(signal: AbortSignal): Promise<string> {
    return `Made ${count((await call("POST end-doubts", {}, signal)).resets, "reset")}.`;
  }

  return (
    <>
      <Heading
        title="Doubts"
        about="Rules that fire because they cannot know their history. A reset ends that."
      >
        <button type="button" disabled={!data?.endable} onClick={() => setChosen("all")}>
          Reset all…
        </button>
      </Heading>
      <Failure error={error} data={data} />
      {data?.total === 0 && (
        <Empty icon="doubts" title="No rule is in doubt">
          One can be after it is edited, or after a server dies.
        </Empty>
      )}
      {!!data?.total && (
        <ul class="card rows">
          {data.doubts.map((doubt) => (
            <li key={JSON.stringify(doubt)}>
              <div class="what">
                <span>
                  <Text>{`${doubt.rule}, for ${nameOf(doubt)}${doubt.thread && ` in thread ${doubt.thread}`}`}</Text>
                </span>
                <small>
                  <Text>{[doubt.words, doubt.obstacle].filter(Boolean).join(" ")}</Text>
                </small>
              </div>
              <button type="button" disabled={!!doubt.obstacle} onClick={() => setChosen(doubt)}>
                Reset…
              </button>
            </li>
          ))}
        </ul>
      )}
      {data && data.total > data.doubts.length && (
        <p class="aside">And {count(data.total - data.doubts.length, "more doubt")}.</p>
      )}
      {chosen === "all" ? (
        <Dialog
          title={`End ${count(data?.endable ?? 0, "doubt")}?`}
          verb="Reset"
          danger
          action={endAll}
          onClose={close}
        >
          <p>
            Each rule forgets the history of those it is in doubt for, and their budgets start again. Rules
            that a running command holds, or that are not yours to reset, are left alone.
          </p>
        </Dialog>
      ) : (
        chosen && <Reset holder={chosen} rule={chosen.rule} onClose={close} />
      )}
    </>
  );
}
