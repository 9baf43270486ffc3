import { StoreError } from "../errors.ts";
import type { Columns } from "./format.ts";

/** What the store uses of a `Pool` from `pg`. */
export interface PostgresPool {
  connect(): Promise<PostgresClient>;
  on(event: "error", listener: (error: Error) => void): unknown;
}

export interface PostgresClient {
  query(sql: string, values?: unknown[]): Promise<{ readonly rows: Columns[] }>;
  release(destroy?: boolean): void;
  on(event: "error", listener: (error: Error) => void): unknown;
  off(event: "error", listener: (error: Error) => void): unknown;
}

export type Query = (sql: string, ...values: unknown[]) => Promise<Columns[]>;

/** `left` gives the milliseconds for which the server may still wait on this work's behalf. */
export type Work<T> = (query: Query, left: () => number, takeLong?: () => void) => Promise<T>;

/** The server gives up a little before the caller does, so that no write lands after a refusal. */
const SERVERS_SHARE = 0.9;

const ignore = () => {};
const watched = new WeakSet<PostgresPool>();

/** An idle connection that breaks is dropped by the pool, whose event would end the process if nobody heard it. */
export function watch(pool: PostgresPool): void {
  if (!watched.has(pool)) pool.on("error", ignore);
  watched.add(pool);
}

/**
 * Lends a connection. One that fails or hangs is closed, which also ends its transaction and frees its place.
 * Work that calls `takeLong` gets `longer` milliseconds from then on.
 */
export async function connected<T>(
  pool: PostgresPool,
  within: number,
  work: Work<T>,
  longer = 0,
): Promise<T> {
  const end = performance.now() + within;
  const client = await pool.connect();
  const allowed = end - performance.now();
  if (allowed <= 0) {
    client.release();
    throw new StoreError("No connection to PostgreSQL was free in time.");
  }
  const { promise: hung, reject } = Promise.withResolvers<never>();
  const giveUp = () => reject(new Error("PostgreSQL did not answer in time."));
  let timer = setTimeout(giveUp, allowed);
  const takeLong = () => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, longer);
  };
  let failed = true;
  client.on("error", ignore);
  try {
    const query: Query = async (sql, ...values) => (await client.query(sql, values)).rows;
    const left = () => Math.max(1, Math.floor((end - performance.now()) * SERVERS_SHARE));
    const result = await Promise.race([work(query, left, takeLong), hung]);
    failed = false;
    return result;
  } finally {
    clearTimeout(timer);
    if (!failed) client.off("error", ignore);
    client.release(failed);
  }
}

/** Every setting ends with the transaction, since a pooler gives the next one to another client. */
export function inTransaction<T>(work: Work<T>): Work<T> {
  return async (query, left) => {
    await query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = ${left()};
      SET LOCAL idle_in_transaction_session_timeout = ${left()};
      ${USE_INDEXES};
      SELECT ${BE_DURABLE}`);
    const result = await work(query, left);
    await query("COMMIT");
    return result;
  };
}

/** A planner that underestimates one principal's share would read all of its entries to sort out a page. */
const USE_INDEXES = "SET LOCAL enable_bitmapscan = off; SET LOCAL enable_seqscan = off; SET LOCAL jit = off";

/** With `synchronous_commit` off, a crash of the server would bring back a revoked grant. */
export const BE_DURABLE = `CASE current_setting('synchronous_commit')
  WHEN 'off' THEN set_config('synchronous_commit', 'local', true) END`;
