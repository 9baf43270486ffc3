// Deleting overwrites a record where it is now, but not the copies that SQLite left behind when it moved the record between
// pages. Those go only when their pages are freed. So the entries move to a new table, a few at a time, while triggers keep
// that table up to date. How far this has come is in the file, so that any process can go on with it.
import { randomId } from "../json.ts";
import type { Value } from "./format.ts";
import type { SqliteFile } from "./sqlite-file.ts";

/** Small enough that no other write waits long for one step. */
const ENTRIES_PER_STEP = 1_000;

type Write = (work: (file: SqliteFile) => boolean) => Promise<boolean>;

/** Frees every page that the entries and the state were in. */
export async function rewrite(write: Write): Promise<void> {
  // One that is under way may have copied what has been deleted since.
  while (await write(step));
  await write(begin);
  while (await write(step));
}

function begin(file: SqliteFile): boolean {
  if (has(file, "ac4a_entries_next") || has(file, "ac4a_entries_last")) return false;
  const definitions = file
    .run("SELECT sql FROM sqlite_schema WHERE tbl_name = 'ac4a_entries' ORDER BY type DESC")
    .map(({ sql }) => String(sql).replace(/"?\bac4a_entries\b"?/, "ac4a_entries_next"))
    // An index cannot be renamed, and the old one is still in use.
    .map((sql) => sql.replace(/(ac4a_entries_by_[a-z]+)\w*/, `$1_${randomId()}`));
  file.exec(`${definitions.join(";")};
    CREATE TABLE ac4a_copied AS SELECT '' AS principal, 0 AS position;
    CREATE TRIGGER ac4a_copy_added AFTER INSERT ON ac4a_entries BEGIN
      INSERT INTO ac4a_entries_next SELECT * FROM ac4a_entries WHERE principal = new.principal AND position = new.position;
    END;
    CREATE TRIGGER ac4a_copy_removed AFTER DELETE ON ac4a_entries BEGIN
      DELETE FROM ac4a_entries_next WHERE principal = old.principal AND position = old.position;
    END;

    CREATE TABLE ac4a_state_next AS SELECT * FROM ac4a_state;
    DELETE FROM ac4a_state;
    INSERT INTO ac4a_state SELECT * FROM ac4a_state_next;
    DROP TABLE ac4a_state_next;`);
  return true;
}

/** Says whether there is more to do. */
function step(file: SqliteFile): boolean {
  if (has(file, "ac4a_entries_next")) copySome(file);
  else if (has(file, "ac4a_entries_last")) return dropSome(file);
  else return false;
  return true;
}

const AFTER = `WHERE (principal, position) > ($1, $2) ORDER BY principal, position`;

function copySome(file: SqliteFile): void {
  const from = Object.values(file.run("SELECT * FROM ac4a_copied")[0] ?? {}) as Value[];
  file.change(
    `INSERT OR IGNORE INTO ac4a_entries_next SELECT * FROM ac4a_entries ${AFTER} LIMIT ${ENTRIES_PER_STEP}`,
    ...from,
  );
  const [last] = file.run(
    `SELECT principal, position FROM ac4a_entries ${AFTER} LIMIT 1 OFFSET ${ENTRIES_PER_STEP - 1}`,
    ...from,
  );
  if (last)
    file.change("UPDATE ac4a_copied SET principal = $1, position = $2", ...(Object.values(last) as Value[]));
  else {
    file.exec(`DROP TRIGGER ac4a_copy_added; DROP TRIGGER ac4a_copy_removed; DROP TABLE ac4a_copied;
      ALTER TABLE ac4a_entries RENAME TO ac4a_entries_last; ALTER TABLE ac4a_entries_next RENAME TO ac4a_entries;`);
  }
}

function dropSome(file: SqliteFile): boolean {
  const some = `SELECT principal, position FROM ac4a_entries_last ORDER BY principal, position LIMIT ${ENTRIES_PER_STEP}`;
  const isMore =
    file.change(`DELETE FROM ac4a_entries_last WHERE (principal, position) IN (${some})`) ===
    ENTRIES_PER_STEP;
  if (!isMore) file.exec("DROP TABLE ac4a_entries_last");
  return isMore;
}

function has(file: SqliteFile, table: string): boolean {
  return file.run("SELECT 1 FROM sqlite_schema WHERE name = $1", table).length > 0;
}
