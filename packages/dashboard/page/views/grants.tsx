import { useState } from "preact/hooks";
import type { GrantPage, GrantView } from "../../src/wire.ts";
import { useQuery, useSettled } from "../api.ts";
import { Search, Segments } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Failure, Heading, Notice } from "../parts/states.tsx";
import { agentOf, count, Text } from "../parts/text.tsx";
import { adjust, type Place } from "../place.ts";
import { Branches, Rows } from "./grant-rows.tsx";
import { NewGrant } from "./new-grant.tsx";
import { Revoke, RevokeCovered } from "./revoke.tsx";

export function Grants({ place, canPropose }: { place: Place & { principal: string }; canPropose: boolean }) {
  const { principal, kind, search = "" } = place;
  const holder = { principal, kind };
  const only = place.only === "covered" ? "covered" : undefined;
  const [offset, setOffset] = useState(0);
  const [shape, setShape] = useState<"Sentences" | "Tree">("Sentences");
  const [creating, setCreating] = useState(false);
  const [doomed, setDoomed] = useState<GrantView | "covered">();
  const { data, error } = useQuery(
    "GET grants",
    { ...holder, search: useSettled(search), only, offset },
    3_000,
  );

  function filter(change: Partial<Place>): void {
    adjust({ ...holder, ...change });
    setOffset(0);
  }

  return (
    <>
      <Heading
        title="Grants"
        about={
          <>
            What <Text>{agentOf(holder)}</Text> may do, besides any grants in the configuration.
          </>
        }
      >
        <button type="button" class="primary" onClick={() => setCreating(true)}>
          <Icon name="plus" /> New grant
        </button>
      </Heading>
      <Failure error={error} data={data} />
      {data?.total === 0 && (
        <Empty icon="grants" title="No grants">
          {kind ? "Add one, and every member holds it." : "Add one, or answer a request with Always."}
        </Empty>
      )}
      {!!data?.total && (
        <>
          <div class="toolbar">
            <Search
              label="Search the grants"
              value={search}
              onChange={(typed) => filter({ search: typed })}
            />
            {(only || data.covered > 0) && (
              <label class="inline">
                <input
                  type="checkbox"
                  checked={!!only}
                  onChange={() => filter({ only: only ? undefined : "covered" })}
                />
                Only covered ({data.covered.toLocaleString("en")})
              </label>
            )}
            {data.covered > 0 && (
              <button type="button" onClick={() => setDoomed("covered")}>
                Revoke all covered…
              </button>
            )}
            <Segments label="Show as" options={["Sentences", "Tree"]} value={shape} onChange={setShape} />
          </div>
          {!data.compared && (
            <Notice tone="warn">
              Not all of these could be compared, so some covered grants have no flag.
            </Notice>
          )}
          {data.matching === 0 ? (
            <Empty icon="search" title="No grant matches">
              Try fewer words.
            </Empty>
          ) : (
            <>
              <div class="card grants">
                {shape === "Tree" ? (
                  <Branches grants={data.grants} depth={0} now={data.now} onRevoke={setDoomed} />
                ) : (
                  <Rows grants={data.grants} now={data.now} onRevoke={setDoomed} />
                )}
              </div>
              <Pager page={data} onTurn={setOffset} />
            </>
          )}
        </>
      )}
      {creating && <NewGrant holder={holder} canPropose={canPropose} onClose={() => setCreating(false)} />}
      {doomed === "covered" ? (
        <RevokeCovered holder={holder} onClose={() => setDoomed(undefined)} />
      ) : (
        doomed && <Revoke holder={holder} grant={doomed} onClose={() => setDoomed(undefined)} />
      )}
    </>
  );
}

function Pager({ page, onTurn }: { page: GrantPage; onTurn: (offset: number) => void }) {
  const { offset, pageSize, matching, grants } = page;
  if (matching <= pageSize) return <p class="aside">{count(matching, "grant")}</p>;
  return (
    <div class="aside">
      <button type="button" disabled={!offset} onClick={() => onTurn(offset - pageSize)}>
        Previous
      </button>
      {offset + 1} to {offset + grants.length} of {count(matching, "grant")}
      <button
        type="button"
        disabled={offset + pageSize >= matching}
        onClick={() => onTurn(offset + pageSize)}
      >
        Next
      </button>
    </div>
  );
}
