import { resolve } from "node:path";
import { ConfigError, StoreError } from "../errors.ts";
import type { Entry } from "../journal/entry.ts";
import type { Commit, Row, Since, Snapshot, Store } from "../journal/store.ts";
import type { MaybePromise } from "../json.ts";
import { requestsOf } from "../state/requests.ts";
import { BY_POSITION, decode, decodeHead, encodeEntry, encodeRow } from "./format.ts";
import { DEFAULT_WITHIN_MS, sqlQueries } from "./sql-queries.ts";
import { IN_MEMORY, isBusy, SqliteFile } from "./sqlite-file.ts";
import { rewrite } from "./sqlite-rewrite.ts";
import { Turns } from "./sqlite-turns.ts";

const SCRUB_AGAIN_MS = 100;

/**
 * SQLite moves the first kilobyte of a record between pages, and leaves copies behind.
 * What follows this has pages of its own, which are overwritten when it is deleted.
 */
const PADDING = " ".repeat(1_024);

const holdsArguments = (row: Row) => row.table === requestsOf.table;

/**
 * A store in one file, which several processes on one machine may share.
 * @example
 * createGuard({ apps, tools, store: sqliteStore("ac4a.db") });
 */
export function sqliteStore(path: string): Store {
  if (typeof path !== "string" || !path.trim()) throw new ConfigError("sqliteStore: expected a file's path.");
  const location = path === IN_MEMORY ? path : resolve(path);
  const turns = new Turns();
  let file: SqliteFile | undefined;
  let scrubbing: ReturnType<typeof setTimeout> | undefined;

  function disconnect(): void {
    file?.close();
    file = undefined;
  }

  /** After a failure the file is opened afresh, in case it has been repaired. */
  function use<T>(work: (file: SqliteFile) => T): T {
    try {
      if (file && !file.isInPlace) disconnect();
      file ??= new SqliteFile(location);
      return work(file);
    } catch (error) {
      if (location !== IN_MEMORY && "errcode" in Object(error) && !isBusy(error)) disconnect();
      throw error;
    }
  }

  /** A reader seldom meets a lock, so it does not queue behind those who wait to write. */
  function look<T>(work: (file: SqliteFile) => T, within = DEFAULT_WITHIN_MS): MaybePromise<T> {
    try {
      return use(work);
    } catch (error) {
      if (!isBusy(error)) throw error;
      return turns.take(() => use(work), within);
    }
  }

  function write<T>(work: (file: SqliteFile) => T, within = DEFAULT_WITHIN_MS): MaybePromise<T> {
    return turns.take(() => use((file) => file.transaction("BEGIN IMMEDIATE", work)), within);
  }

  /** Takes what was deleted out of the log too. A failure here must not fail the write that came before. */
  function scrub(): void {
    clearTimeout(scrubbing);
    scrubbing = undefined;
    try {
      if (!file || file.emptyLog()) return;
    } catch {
      // It is tried again below.
    }
    scrubbing = setTimeout(scrub, SCRUB_AGAIN_MS).unref();
  }

  function save(file: SqliteFile, principal: string, commit: Commit): boolean {
    // The microtask runs once this has committed.
    if (commit.rows.some(holdsArguments)) queueMicrotask(scrub);
    return commitTo(file, principal, commit);
  }

  const queries = sqlQueries({
    select: async (statement) => look((file) => file.run(...statement)),
    change: async (...statements) =>
      write((file) => statements.map((each) => file.run(...each)).at(-1) ?? []),
  });

  return {
    ...queries,
    volatile: location === IN_MEMORY,
    read: (principal, wanted, within) =>
      look((file) => file.transaction("BEGIN", () => readFrom(file, principal, wanted)), within),
    commit: (principal, commit, within) => write((file) => save(file, principal, commit), within),
    locked: (principal, wanted, decide, within) =>
      write((file) => {
        const commit = decide(readFrom(file, principal, wanted));
        if (commit && !save(file, principal, commit)) throw new StoreError("The head moved under its lock.");
      }, within),
    async prune(before, principal) {
      const count = await queries.prune(before, principal);
      scrub();
      return count;
    },
    async erase(principal) {
      await queries.erase(principal);
      if (location !== IN_MEMORY) await rewrite(location, DEFAULT_WITHIN_MS);
    },
    close() {
      if (scrubbing) scrub();
      clearTimeout(scrubbing);
      disconnect();
    },
  };
}

function readFrom(file: SqliteFile, principal: string, wanted: readonly Since[]): Snapshot {
  const head = decodeHead(principal, file.run("SELECT * FROM ac4a_heads WHERE principal = $1", principal)[0]);
  const sql = `SELECT data, checksum FROM ac4a_state
    WHERE principal = $1 AND thread = $2 AND position > $3 AND ${BY_POSITION}`;
  const found = wanted.flatMap(({ thread, after }) =>
    after < head.position ? file.run(sql, principal, thread, after) : [],
  );
  return { head, rows: found.map((columns) => decode<Row>(principal, columns)) };
}

const FIRST_HEAD = "INSERT INTO ac4a_heads VALUES ($1, $2, $3, 0, 0) ON CONFLICT DO NOTHING";
const MOVE_HEAD = "UPDATE ac4a_heads SET position = $2, time = $3 WHERE principal = $1 AND position = $4";
const ADD_ENTRY = "INSERT INTO ac4a_entries VALUES ($1, $2, $3, $4, $5, $6, $7)";
const PUT_ROW = "INSERT OR REPLACE INTO ac4a_state VALUES ($3, $1, $4, $5, $2, $6, $7)";
const REMOVE_ROW = "DELETE FROM ac4a_state WHERE name = $3 AND principal = $1 AND slot = $4 AND thread = $5";

function commitTo(file: SqliteFile, principal: string, { base, entries, rows }: Commit): boolean {
  const { position, time } = entries.at(-1) as Entry;
  if (!file.change(base ? MOVE_HEAD : FIRST_HEAD, principal, position, time, base)) return false;
  for (const entry of entries) file.change(ADD_ENTRY, principal, ...encodeEntry(principal, entry));
  for (const row of rows) {
    const columns = encodeRow(principal, row, holdsArguments(row) ? PADDING : "");
    file.change(row.value === undefined ? REMOVE_ROW : PUT_ROW, principal, position, ...columns);
  }
  return true;
}
