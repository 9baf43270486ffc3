import { visible } from "@ac4a/core/visible";
import type { GrantView } from "../../src/wire.ts";
import { Code, count, duration, Text } from "../parts/text.tsx";

interface ListProps {
  readonly grants: readonly GrantView[];
  readonly now: number;
  readonly onRevoke: (grant: GrantView) => void;
  /** In the tree, how many parts of each path are shown above. */
  readonly depth?: number;
}

export function Rows({ grants, now, onRevoke, depth }: ListProps) {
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

export function Branches(props: ListProps & { depth: number }) {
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
