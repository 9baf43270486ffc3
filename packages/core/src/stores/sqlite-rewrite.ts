import { once } from "node:events";
import { Worker } from "node:worker_threads";

const SCRIPT = `
  const { path, timeout } = process.getBuiltinModule("node:worker_threads").workerData;
  const database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(path, { timeout });
  try {
    database.exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; VACUUM");
    // Another process's checkpoint makes this one give up without waiting.
    for (const end = Date.now() + timeout; database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get().busy; ) {
      if (Date.now() > end) throw new Error("A reader keeps erased data in the log. Erase again.");
    }
  } finally {
    database.close();
  }`;

/**
 * Builds the file anew, off the event loop. Deleting overwrites a record where it is now,
 * but not the copies that SQLite left behind when it moved the record between pages.
 */
export async function rewrite(path: string, timeout: number): Promise<void> {
  const options = { eval: true, execArgv: ["--no-warnings"], workerData: { path, timeout } };
  await once(new Worker(SCRIPT, options), "exit");
}
