import { ConfigError, StoreError } from "../errors.ts";
import type { Entry } from "../journal/entry.ts";
import type { Commit, Row, Since, Snapshot, Store } from "../journal/store.ts";
import { BY_POSITION, type Columns, decode, decodeHead, encodeEntry, encodeRow } from "./format.ts";
import {
  connected,
  inTransaction,
  type PostgresPool,
  type Query,
  type Work,
  watch,
} from "./postgres-connection.ts";
import { setUp } from "./postgres-schema.ts";
import { DEFAULT_WITHIN_MS, sqlQueries } from "./sql-queries.ts";

export type { PostgresClient, PostgresPool } from "./postgres-connection.ts";

/**
 * A store that many servers share. The pool stays yours: closing the guard does not end it.
 * @example
 * createGuard({ apps, tools, store: postgresStore(new pg.Pool({ connectionString })) });
 */
export function postgresStore(pool: PostgresPool): Store {
  if (typeof pool?.connect !== "function") throw new ConfigError("postgresStore: expected a Pool from pg.");
  watch(pool);
  let isSetUp = false;

  function use<T>(work: Work<T>, within = DEFAULT_WITHIN_MS): Promise<T> {
    return connected(pool, within, async (query, left) => {
      if (!isSetUp) await setUp(query, left);
      isSetUp = true;
      return work(query, left);
    });
  }

  return {
    ...sqlQueries({
      select: (statement) => use(inTransaction((query) => query(...statement))),
      change: (...statements) =>
        use(
          inTransaction(async (query) => {
            let found: Columns[] = [];
            for (const statement of statements) found = await query(...statement);
            return found;
          }),
        ),
    }),
    read: (principal, wanted, within) => use((query) => readFrom(query, principal, wanted), within),
    commit: (principal, commit, within) =>
      use((query, left) => commitTo(query, principal, commit, left()), within),
    locked: (principal, wanted, decide, within) =>
      use(
        inTransaction(async (query, left) => {
          await query(LOCK_HEAD, principal);
          const commit = decide(await readFrom(query, principal, wanted));
          if (commit && !(await commitTo(query, principal, commit, left())))
            throw new StoreError("The head moved under its lock.");
        }),
        within,
      ),
    close() {},
  };
}

/** The update that does not happen still locks the row. */
const LOCK_HEAD = `
  INSERT INTO ac4a_heads VALUES ($1, 0, 0, 0, 0) ON CONFLICT (principal) DO UPDATE SET time = 0 WHERE false`;

/** One statement, so that head and rows are of one moment. `OFFSET 0` keeps the planner to one look-up a thread. */
const READ = `
  SELECT position, time, pruned, erased, data, checksum FROM ac4a_heads LEFT JOIN (
    SELECT data, checksum FROM unnest($2::TEXT[], $3::BIGINT[]) AS wanted (thread, after), LATERAL (
      SELECT data, checksum FROM ac4a_state
      WHERE principal = $1 AND thread = wanted.thread AND position > wanted.after AND ${BY_POSITION} OFFSET 0
    ) AS of_thread
  ) AS news ON true WHERE principal = $1`;

async function readFrom(query: Query, principal: string, wanted: readonly Since[]): Promise<Snapshot> {
  const threads = wanted.map(({ thread }) => thread);
  const positions = wanted.map(({ after }) => after);
  const found = await query(READ, principal, threads, positions);
  return {
    head: decodeHead(principal, found[0]),
    rows: found.flatMap((columns) => (columns.data === null ? [] : decode<Row>(principal, columns))),
  };
}

async function commitTo(query: Query, principal: string, commit: Commit, wait: number): Promise<boolean> {
  const { position, time } = commit.entries.at(-1) as Entry;
  const entries = commit.entries.map((entry) => encodeEntry(principal, entry));
  const rows = commit.rows.length ? commit.rows.map((row) => encodeRow(principal, row)) : null;
  const sql = "SELECT 1 WHERE ac4a_commit($1, $2, $3, $4, $5, $6, $7)";
  return (await query(sql, principal, commit.base, position, time, wait, entries, rows)).length > 0;
}
