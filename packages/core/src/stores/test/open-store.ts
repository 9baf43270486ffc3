import pg from "pg";
import type { Store } from "../../index.ts";
import { postgresStore } from "../postgres-store.ts";
import { sqliteStore } from "../sqlite-store.ts";

/** A store with a connection of its own, given a file's path or a PostgreSQL URL. */
export function openStore(address: string): Store {
  if (!address.startsWith("postgres://")) return sqliteStore(address);
  const pool = new pg.Pool({ connectionString: address, max: 4 });
  return { ...postgresStore(pool), close: () => (pool.ending ? undefined : pool.end()) };
}
