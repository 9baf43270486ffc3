import { StoreError } from "../errors.ts";
import type { Columns } from "./format.ts";

export const FORMAT_TABLE = "CREATE TABLE IF NOT EXISTS ac4a_format (version INTEGER NOT NULL)";
export const READ_FORMAT = "SELECT max(version) AS version FROM ac4a_format";

/** Only a query that states one of these can use its index, so no planner takes that index for another job. */
export const BY_VERDICT = "length(verdict) > 0";
export const BY_POSITION = "position > 0";
export const BY_TABLE = "length(name) > 0";

/** `id` is a type of text that sorts by its bytes, and `options` ends each table's definition. */
type Migration = (id: string, options: string) => string;

/** What takes a store from each format to the next. An empty one is in format 0. None of these may ever change. */
const MIGRATIONS: readonly Migration[] = [
  (id, options) => `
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
    CREATE INDEX ac4a_state_by_position ON ac4a_state (principal, thread, position) WHERE ${BY_POSITION};`,
  // Every read and write of format 1 names the renamed column, so a server that is still running fails at once.
  () => `
    ALTER TABLE ac4a_heads RENAME COLUMN principal TO owner;
    ALTER TABLE ac4a_heads ADD COLUMN bound BIGINT NOT NULL DEFAULT 0;
    CREATE INDEX ac4a_state_by_table ON ac4a_state (principal, thread, name) WHERE ${BY_TABLE};`,
];

/** The format that the answer to `READ_FORMAT` names. Throws if it is a later one than ours. */
export function formatOf(found: Columns | undefined): number {
  const version = Number(found?.version ?? 0);
  if (version <= MIGRATIONS.length) return version;
  throw new StoreError(
    `The store is in format ${found?.version}, but this @ac4a/core reads format ${MIGRATIONS.length}. ` +
      "Upgrade @ac4a/core. The store was left untouched.",
  );
}

export function isLatest(format: number): boolean {
  return format === MIGRATIONS.length;
}

/** The statements that bring a store up to our format. They must run in one transaction. */
export function migration(format: number, id: string, options: string): string {
  const steps = MIGRATIONS.slice(format).map((step) => step(id, options));
  return `${steps.join("")} DELETE FROM ac4a_format; INSERT INTO ac4a_format VALUES (${MIGRATIONS.length});`;
}
