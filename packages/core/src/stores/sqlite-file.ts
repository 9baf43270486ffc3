import { chmodSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import type { Columns, Value } from "./format.ts";
import { FORMAT_TABLE, formatOf, isLatest, migration, READ_FORMAT } from "./schema.ts";

export const IN_MEMORY = ":memory:";

const OWNER_ONLY = 0o600;
const OWNER_AND_GROUP = 0o770;
const SQLITE_BUSY = 5;

/** Another connection holds a lock, so the same work may succeed in a moment. */
export function isBusy(error: unknown): boolean {
  return (Object(error).errcode & 0xff) === SQLITE_BUSY;
}

/** One connection. It never waits for a lock, since that would stall the event loop. */
export class SqliteFile {
  readonly #path: string;
  readonly #database: DatabaseSync;
  readonly #inode: number | undefined;
  readonly #statements = new Map<string, { statement: StatementSync; order: number[] }>();

  constructor(path: string) {
    this.#path = path;
    if (path !== IN_MEMORY && inodeOf(path) === undefined) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(path, "", { flag: "a", mode: OWNER_ONLY });
    }
    this.#inode = inodeOf(path);
    this.#database = new DatabaseSync(path);
    try {
      this.#prepare();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** What is written to a file that has been deleted or replaced reaches nobody. */
  get isInPlace(): boolean {
    return inodeOf(this.#path) === this.#inode;
  }

  /** Takes `$1` for the first value, as PostgreSQL does. */
  run(sql: string, ...values: Value[]): Columns[] {
    const { statement, order } = this.#statement(sql);
    return statement.all(...order.map((at) => values[at] as Value));
  }

  /** As `run`, but counts the rows that it changed. */
  change(sql: string, ...values: Value[]): number {
    const { statement, order } = this.#statement(sql);
    return Number(statement.run(...order.map((at) => values[at] as Value)).changes);
  }

  exec(statements: string): void {
    this.#database.exec(statements);
  }

  transaction<T>(begin: "BEGIN" | "BEGIN IMMEDIATE", work: (file: SqliteFile) => T): T {
    this.change(begin);
    try {
      const result = work(this);
      this.change("COMMIT");
      return result;
    } catch (error) {
      if (this.#database.isTransaction) this.change("ROLLBACK");
      throw error;
    }
  }

  /** The write-ahead log keeps earlier versions of pages. False if another connection is using it. */
  emptyLog(): boolean {
    return !this.run("PRAGMA wal_checkpoint(TRUNCATE)")[0]?.busy;
  }

  close(): void {
    this.#database.close();
  }

  #statement(sql: string) {
    let prepared = this.#statements.get(sql);
    if (!prepared) {
      const order = [...sql.matchAll(/\$(\d+)/g)].map((match) => Number(match[1]) - 1);
      prepared = { statement: this.#database.prepare(sql.replace(/\$\d+/g, "?")), order };
      this.#statements.set(sql, prepared);
    }
    return prepared;
  }

  /** Nothing is written before the format is known to be ours. */
  #prepare(): void {
    const database = this.#database;
    const hasFormat = this.run("SELECT 1 FROM sqlite_schema WHERE name = 'ac4a_format'").length > 0;
    const format = hasFormat ? formatOf(this.run(READ_FORMAT)[0]) : 0;
    if (this.#path !== IN_MEMORY) restrict(this.#path, format ? OWNER_AND_GROUP : OWNER_ONLY);
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
    if (isLatest(format)) return;
    this.transaction("BEGIN IMMEDIATE", () => {
      database.exec(FORMAT_TABLE);
      // Another process may have come first.
      database.exec(migration(formatOf(this.run(READ_FORMAT)[0]), "TEXT", "WITHOUT ROWID"));
    });
  }
}

/** A file that was copied or restored is often open to everyone, and SQLite gives its side files the same mode. */
function restrict(path: string, widest: number): void {
  for (const file of [path, `${path}-wal`, `${path}-shm`]) {
    const found = statSync(file, { throwIfNoEntry: false });
    const mayChange = [0, found?.uid].includes(process.geteuid?.());
    if (found && mayChange && found.mode & 0o777 & ~widest) chmodSync(file, found.mode & widest);
  }
}

function inodeOf(path: string): number | undefined {
  return path === IN_MEMORY ? undefined : statSync(path, { throwIfNoEntry: false })?.ino;
}
