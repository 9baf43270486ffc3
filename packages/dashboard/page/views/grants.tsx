import { visible } from "@ac4a/core/visible";
import { useState } from "preact/hooks";
import type { GrantPage, GrantView } from "../../src/wire.ts";
import { call, useQuery, useSettled } from "../api.ts";
import { Search, Segments } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Failure, Heading, Notice } from "../parts/states.tsx";
import { Code, count, duration, Phrases, Text } from "../parts/text.tsx";
import { NewGrant } from "./new-grant.tsx";

export function Grants({ principal, canPropose }: { principal: string; canPropose: boolean }) {
  const [{ search, covered, offset }, setFilter] = useState({ search: "", covered: false, offset: 0 });
  const [shape, setShape] = useState<"Sentences" | "Tree">("Sentences");
  const [creating, setCreating] = useState(false);
  const [doomed, setDoomed] = useState<GrantView>();
  const only = covered ? "covered" : undefined;
  const { data, error } = useQuery(
    "GET grants",
    { principal, search: useSettled(search), only, offset },
    3_000,
  );

  async function revoke({ id }: GrantView): Promise<string> {
    await call("POST revoke", { principal, id });
    return "Revoked.";
  }

  return (
    <>
      <Heading
        title="Grants"
        about={
          <>
            What <Text>{principal}</Text>'s agent may do, besides any grants in the configuration.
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
          Add one, or answer a request with Always.
        </Empty>
      )}
      {!!data?.total && (
        <>
          <div class="toolbar">
            <Search
              label="Search the grants"
              value={search}
              onChange={(typed) => setFilter({ search: typed, covered, offset: 0 })}
            />
            {(covered || data.covered > 0) && (
              <label class="inline">
                <input
                  type="checkbox"
                  checked={covered}
                  onChange={() => setFilter({ search, covered: !covered, offset: 0 })}
                />
                Only covered ({data.covered.toLocaleString("en")})
              </label>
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
              <Pager page={data} onTurn={(to) => setFilter({ search, covered, offset: to })} />
            </>
          )}
        </>
      )}
      {creating && (
        <NewGrant principal={principal} canPropose={canPropose} onClose={() => setCreating(false)} />
      )}
      {doomed && (
        <Dialog
          title="Revoke this grant?"
          verb="Revoke"
          danger
          action={() => revoke(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          <Phrases of={[doomed]} />
          <p>
            {doomed.covered
              ? "Other grants cover it, so the agent keeps this access."
              : "The agent cannot use it from its next call on."}
          </p>
        </Dialog>
      )}
    </>
  );
}

interface ListProps {
  readonly grants: readonly GrantView[];
  readonly now: number;
  readonly onRevoke: (grant: GrantView) => void;
  /** In the tree, how many parts of each path are shown above. */
  readonly depth?: number;
}

function Rows({ grants, now, onRevoke, depth }: ListProps) {
  return (
    <ul class="rows">
      {grants.map((grant) => (
        <li key={grant.id}>
          <div class="what">
            {grant.stale ? (
              <>
                <Code>{grant.text}</Code>
                <small>
                  It no longer fits its app. <Text>{grant.stale}</Text>
                </small>
              </>
            ) : depth ? (
              <span>
                {depth < grant.path.length ? (
                  <Code>{grant.path[depth] as string}</Code>
                ) : (
                  <small>All of it</small>
                )}{" "}
                <span class="tag accent">{grant.action}</span>
              </span>
            ) : (
              <>
                <span>
                  May <Text>{grant.english}</Text>
                </span>
                <Code>{grant.text}</Code>
              </>
            )}
          </div>
          <Terms grant={grant} now={now} />
          <button
            type="button"
            class="refuse"
            aria-label={visible(`Revoke ${grant.text}`)}
            onClick={() => onRevoke(grant)}
          >
            Revoke
          </button>
        </li>
      ))}
    </ul>
  );
}

function Terms({
  grant: { stale, covered, uses, expiresAt, thread, by },
  now,
}: {
  grant: GrantView;
  now: number;
}) {
  return (
    <div class="tags">
      {stale && <span class="tag bad">Grants nothing</span>}
      {covered && <span class="tag warn">Covered by others</span>}
      {uses !== undefined && <span class="tag">{count(uses, "use")} left</span>}
      {expiresAt !== undefined && <span class="tag">{duration(expiresAt - now)} left</span>}
      {thread && (
        <span class="tag">
          Thread <Text>{thread}</Text>
        </span>
      )}
      {by && (
        <small>
          by <Text>{by}</Text>
        </small>
      )}
    </div>
  );
}

function Branches(props: ListProps & { depth: number }) {
  const { grants, depth } = props;
  const forks = new Set(grants.flatMap(({ path }) => (path.length > depth + 1 ? path[depth] : [])));
  const isLeaf = ({ path }: GrantView) => !forks.has(path[depth]);
  const branches = Map.groupBy(
    grants.filter((grant) => !isLeaf(grant)),
    ({ path }) => path[depth] as string,
  );
  return (
    <>
      <Rows {...props} grants={grants.filter(isLeaf)} />
      {[...branches].map(([name, below]) => (
        <details key={name} open>
          <summary>{depth ? <Code>{name}</Code> : <strong>{name}</strong>}</summary>
          <Branches {...props} grants={below} depth={depth + 1} />
        </details>
      ))}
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
