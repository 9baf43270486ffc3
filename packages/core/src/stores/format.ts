import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import { quote, StoreError } from "../errors.ts";
import type { Entry } from "../journal/entry.ts";
import { EMPTY_HEAD, type Head, type Row } from "../journal/store.ts";

const FORMAT_VERSION = 1;

export type Value = string | number | null;
export type Columns = Readonly<Record<string, unknown>>;

export const FORMAT_TABLE = "CREATE TABLE IF NOT EXISTS ac4a_format (version INTEGER NOT NULL)";
export const READ_FORMAT = "SELECT max(version) AS version FROM ac4a_format";

/** Only a query that states one of these can use its index, so no planner takes that index for another job. */
export const BY_VERDICT = "length(verdict) > 0";
export const BY_POSITION = "position > 0";

/** `id` is a type of text that sorts by its bytes, and `options` ends each table's definition. */
export function tables(id: string, options: string): string {
  return `
    CREATE TABLE ac4a_heads (
      principal ${id} NOT NULL PRIMARY KEY,
      position BIGINT NOT NULL, time BIGINT NOT NULL, pruned BIGINT NOT NULL, erased BIGINT NOT NULL
    ) ${options};
    CREATE TABLE ac4a_entries (
      principal ${id} NOT NULL, position BIGINT NOT NULL, time BIGINT NOT NULL,
      thread ${id} NOT NULL, verdict ${id} NOT NULL, data TEXT NOT NULL, checksum BIGINT NOT NULL,
      PRIMARY KEY (principal, position)
    ) ${options};
    CREATE INDEX ac4a_entries_by_thread ON ac4a_entries (principal, thread, verdict, position);
    CREATE INDEX ac4a_entries_by_verdict ON ac4a_entries (principal, verdict, position) WHERE ${BY_VERDICT};
    CREATE TABLE ac4a_state (
      name ${id} NOT NULL, principal ${id} NOT NULL, slot ${id} NOT NULL, thread ${id} NOT NULL,
      position BIGINT NOT NULL, data TEXT NOT NULL, checksum BIGINT NOT NULL,
      PRIMARY KEY (name, principal, slot, thread)
    ) ${options};
    CREATE INDEX ac4a_state_by_position ON ac4a_state (principal, thread, position) WHERE ${BY_POSITION};
    INSERT INTO ac4a_format VALUES (${FORMAT_VERSION});`;
}

/** Says whether the tables are there, given the answer to `READ_FORMAT`. */
export function hasTables(found: Columns | undefined): boolean {
  const version = found?.version ?? null;
  if (version === null) return false;
  if (Number(version) === FORMAT_VERSION) return true;
  throw new StoreError(
    `The store is in format ${version}, but this @ac4a/core reads format ${FORMAT_VERSION}. ` +
      "Upgrade @ac4a/core. The store was left untouched.",
  );
}

/** A key may be any text of any length, which a database's index does not take. */
export function slotOf(key: string): string {
  const json = JSON.stringify(key);
  return json.length <= 100 ? json : createHash("sha256").update(json).digest("base64");
}

/** Position, time, thread, verdict, data and checksum. */
export function encodeEntry(principal: string, entry: Entry): Value[] {
  const data = JSON.stringify(entry);
  return [entry.position, entry.time, entry.thread, entry.verdict ?? "", data, checksumOf(principal, data)];
}

/** Name, slot, thread, data and checksum. The last two are null for a row that is removed. */
export function encodeRow(principal: string, { thread, table, key, value }: Row, padding = ""): Value[] {
  const data = value === undefined ? null : padding + JSON.stringify({ thread, table, key, value });
  return [table, slotOf(key), thread, data, data && checksumOf(principal, data)];
}

/** A damaged record may still be JSON, and then say that more is granted than was. */
export function decode<Record extends Entry | Row>(principal: string, { data, checksum }: Columns): Record {
  if (typeof data !== "string" || checksumOf(principal, data) !== Number(checksum)) throw corrupt(principal);
  return JSON.parse(data);
}

export function decodeHead(principal: string, found: Columns | undefined): Head {
  if (!found) return EMPTY_HEAD;
  const head = {
    position: Number(found.position),
    time: Number(found.time),
    pruned: Number(found.pruned),
    erased: Number(found.erased),
  };
  const inOrder = head.erased >= 0 && head.erased <= head.pruned && head.pruned <= head.position;
  if (inOrder && Object.values(head).every(Number.isSafeInteger)) return head;
  throw corrupt(principal);
}

function checksumOf(principal: string, data: string): number {
  return crc32(data, crc32(principal));
}

function corrupt(principal: string): StoreError {
  return new StoreError(
    `A stored record of ${quote(principal)} is corrupt. Restore the store from a backup.`,
  );
}
