import { ConfigError, checkId, checkOptions, configure, unknownName } from "../errors.ts";
import { type Instant, toEpoch } from "../grants/duration.ts";
import type { Entry, Verdict } from "../journal/entry.ts";
import type { Journal } from "../journal/journal.ts";

const VERDICTS: readonly Verdict[] = ["allowed", "refused", "asked", "shadowed"];
const LARGEST_PAGE = 10_000;

export interface AuditQuery {
  readonly thread?: string;
  readonly verdict?: Verdict;
  /** `from` is included and `to` is not. */
  readonly from?: Instant;
  readonly to?: Instant;
  /** Default `oldest`. */
  readonly first?: "oldest" | "newest";
  /** Default 100. */
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly cursor?: number;
}

export interface AuditPage {
  readonly entries: Entry[];
  /** Absent on the last page. */
  readonly next?: number;
}

export async function readAudit(journal: Journal, principal: string, query: AuditQuery): Promise<AuditPage> {
  checkOptions("audit", query, ["thread", "verdict", "from", "to", "first", "limit", "cursor"]);
  const { thread, verdict, first = "oldest", limit = 100, cursor } = query;
  if (thread !== undefined) checkId("thread id", thread);
  if (verdict !== undefined && !VERDICTS.includes(verdict)) {
    throw new ConfigError(`audit: ${unknownName("verdict", String(verdict), VERDICTS)}`);
  }
  if (first !== "oldest" && first !== "newest")
    throw new ConfigError('audit: first is "oldest" or "newest".');
  if (!(Number.isInteger(limit) && limit > 0 && limit <= LARGEST_PAGE)) {
    throw new ConfigError(`audit: limit must be a whole number from 1 to ${LARGEST_PAGE}.`);
  }
  if (!Number.isSafeInteger(cursor ?? 0)) throw new ConfigError("audit: cursor must be the next of a page.");
  const [from, to] = [query.from, query.to].map((end) =>
    end === undefined ? end : configure("audit", () => Math.ceil(toEpoch(end))),
  );

  const newestFirst = first === "newest";
  const page = {
    thread,
    verdict,
    from,
    to,
    newestFirst,
    [newestFirst ? "before" : "after"]: cursor,
    limit: limit + 1,
  };
  await journal.flush();
  const found = await journal.query((store) => store.entries(principal, page));
  const entries = found
    .slice(0, limit)
    .map(({ write: _, copies: __, lead = 0, ...entry }) => ({ ...entry, time: entry.time - lead }));
  return found.length > limit ? { entries, next: entries.at(-1)?.position } : { entries };
}
