import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { onTestFinished } from "vitest";
import type { Guard, GuardOptions, Store } from "../../index.ts";
import { openStore } from "./open-store.ts";
import { shopGuard } from "./shop.ts";

/** An empty database that lasts for one test. */
export interface Site {
  readonly address: string;
  /** Runs one statement past the store, always on the same connection. */
  sql(text: string): Promise<Record<string, unknown>[]>;
  /** Keeps all others from writing until `sql("ROLLBACK")`. */
  lock(): Promise<unknown>;
}

export type CreateSite = () => Promise<Site>;

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "ac4a-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function sqliteSite(): Promise<Site> {
  const address = join(scratchFolder(), "ac4a.db");
  let database: DatabaseSync | undefined;
  onTestFinished(() => database?.close());
  async function sql(text: string) {
    database ??= new DatabaseSync(address, { timeout: 10_000 });
    return database.prepare(text).all();
  }
  return { address, sql, lock: () => sql("BEGIN IMMEDIATE") };
}

/** A guard as one more server would have it: with its own connection and its own cache. */
export function serve(at: Pick<Site, "address"> | Store, options: Partial<GuardOptions> = {}): Guard {
  const guard = shopGuard("address" in at ? openStore(at.address) : at, { storeTimeout: "30s", ...options });
  onTestFinished(() => guard.close());
  return guard;
}
