import { readFileSync } from "node:fs";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { expectSteady, liveTwoYears } from "../history/test/years.ts";
import { ConfigError, StoreError } from "../index.ts";
import { randomBelow } from "../policy/test/policy-text.ts";
import { connected, inTransaction } from "./postgres-connection.ts";
import { type PostgresPool, postgresStore } from "./postgres-store.ts";
import type { Statement } from "./sql-queries.ts";
import { testDatabase } from "./test/database-suite.ts";
import { opensFormat1, shutsOutFormat1 } from "./test/format-1.ts";
import { opensFormat2 } from "./test/format-2.ts";
import { survivesKills } from "./test/kill-rounds.ts";
import { fillJournal } from "./test/long-journal.ts";
import { openStore } from "./test/open-store.ts";
import { statementsFor } from "./test/plans.ts";
import { type PostgresServer, startPostgres, urlOf } from "./test/postgres-server.ts";
import { startRelay } from "./test/relay.ts";
import { ACME, buys, memberOf, wholeAudit } from "./test/shop.ts";
import { type Site, serve } from "./test/site.ts";

const TEA = "buy Shop:Item(tea)";

let server: PostgresServer;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server?.remove());

/** Guards connect through `port`. The site's own statements go straight to the server. */
async function createSite(port = server.port): Promise<Site & { database: string }> {
  const database = await server.createDatabase();
  onTestFinished(() => server.dropDatabase(database));
  const client = new pg.Client(urlOf(server.port, database)).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  const sql = async (text: string) => (await client.query(text)).rows;
  const lock = () => sql("BEGIN; SELECT * FROM ac4a_heads FOR UPDATE");
  return { address: urlOf(port, database), database, sql, lock };
}

describe("directly", () => testDatabase(createSite));

describe("behind PgBouncer in transaction mode", () => {
  let pooler: Awaited<ReturnType<PostgresServer["startPooler"]>>;
  beforeAll(async () => {
    pooler = await server.startPooler();
  });
  afterAll(() => pooler?.stop());
  testDatabase(() => createSite(pooler.port));
});

async function load(site: Site, format: number): Promise<Site> {
  await site.sql(readFileSync(new URL(`test/format-${format}.postgres.sql`, import.meta.url), "utf8"));
  await site.sql("RESET search_path");
  return site;
}

test("a stored database of format 1 opens whole", async () =>
  opensFormat1(await load(await createSite(), 1)));

test("a stored database of format 2 opens whole", async () =>
  opensFormat2(await load(await createSite(), 2)));

test("the upgrade from format 1 stops the servers of that format", async () => {
  const commit = "SELECT ac4a_commit('ann', 99, 100, 0, '1000', '{}', NULL)";
  await shutsOutFormat1(await load(await createSite(), 1), [commit]);
});

test("a role that does not own tables of format 1 says who must upgrade them, and then serves", async () => {
  const site = await load(await createSite(), 1);
  await site.sql("CREATE ROLE clerk LOGIN; GRANT ALL ON ALL TABLES IN SCHEMA public TO clerk");
  const guard = serve({ address: site.address.replace("ac4a@", "clerk@") });
  await expect(buys(guard)).rejects.toThrow("Start this version once with the role that owns");
  expect(await site.sql("SELECT version FROM ac4a_format")).toEqual([{ version: 1 }]);
  await serve(site).grants("ann");
  expect([await buys(guard), await buys(guard)]).toEqual([true, false]);
});

test("two years of use agree with the reference", async () => {
  const store = openStore((await createSite()).address);
  onTestFinished(() => store.close());
  expectSteady(await liveTwoYears(store, randomBelow(), 4));
});

test("over 100 rounds of SIGKILL and 5 crashes of PostgreSQL nothing acknowledged is lost", async () => {
  const site = await createSite();
  await site.sql(`ALTER DATABASE ${site.database} SET synchronous_commit = off`);
  await survivesKills(site, 100, (round) => round % 20 === 10 && server.crash().then(server.start));
});

test.each(["down", "full"])(
  "a server that is %s refuses calls, and the guard recovers by itself",
  async (state) => {
    const guard = serve(await createSite());
    await guard.grant("ann", TEA, { uses: 1 });
    await (state === "down" ? server.crash() : server.fillDisk());
    try {
      await expect(buys(guard)).rejects.toThrow(StoreError);
    } finally {
      await server.crash().catch(() => "A full disk has ended it already.");
      await server.start();
    }
    expect([await buys(guard), await buys(guard)]).toEqual([true, false]);
  },
);

test("a guard that starts while the server is down creates its tables later", async () => {
  const site = await createSite();
  await server.crash();
  const guard = serve(site, { grants: TEA });
  await expect(buys(guard).finally(server.start)).rejects.toThrow(StoreError);
  expect(await buys(guard)).toBe(true);
});

test("a network that goes silent refuses calls, and costs the pool no connection for good", async () => {
  const relay = await startRelay(server.port);
  const guard = serve(await createSite(relay.port), { storeTimeout: "2s", grants: TEA });
  const all = () => ["a", "b", "c", "d"].map((principal) => buys(guard, "tea", "chat", principal));
  expect(await Promise.all(all())).toEqual([true, true, true, true]);
  await guard.audit("a");
  relay.silent = true;
  await Promise.all(all().map((call) => expect(call).rejects.toThrow(StoreError)));
  relay.silent = false;
  expect(await Promise.all(all())).toEqual([true, true, true, true]);
});

test.each(["ac4a_commit(", "COMMIT"])(
  "a connection that breaks after %j counts the call once",
  async (message) => {
    const relay = await startRelay(server.port);
    const site = await createSite(relay.port);
    const guard = serve(site);
    await guard.grant("ann", TEA, { uses: 2 });
    await guard.thread("ann", "chat").check("pay");
    if (message === "COMMIT") await serve(site).grant("ann", "read Shop:Item(?)");
    // A message ends with NUL, which tells COMMIT from READ COMMITTED.
    relay.loseAnswerTo = message === "COMMIT" ? "COMMIT\0" : message;
    expect([await buys(guard), await buys(guard), await buys(guard)]).toEqual([true, true, false]);
    expect(relay.loseAnswerTo).toBeUndefined();
    expect((await wholeAudit(guard)).filter(({ kind }) => kind === "call")).toHaveLength(2);
  },
);

test("admitting a call is one round trip, and so are 64 at once", async () => {
  const relay = await startRelay(server.port);
  const guard = serve(await createSite(relay.port));
  await guard.grant("ann", TEA, { uses: 100 });
  const admit = () => guard.thread("ann", "chat").admit("buy", { item: "tea" });
  await admit();
  relay.roundTrips = 0;
  await admit();
  expect(relay.roundTrips).toBe(1);
  await Promise.all(Array.from({ length: 64 }, admit));
  expect(relay.roundTrips).toBe(2);
});

test("a member's call is one round trip, while others spend the group's budget", async () => {
  const relay = await startRelay(server.port);
  const site = await createSite(relay.port);
  const policy = "rule cap per org: forbid call pay when count call pay > 9";
  const [here, there] = [serve(site, { policy }), serve(site, { policy })];
  await there.grant(ACME, TEA);
  const admit = () => memberOf(here, "ann").admit("buy", { item: "tea" });
  await admit();
  await memberOf(there, "bob").admit("pay", {});
  relay.roundTrips = 0;
  await admit();
  expect(relay.roundTrips).toBe(1);
});

test("an idle connection that breaks does not end the process, and the pool outlives the guard", async () => {
  const site = await createSite();
  const pool = new pg.Pool({ connectionString: site.address });
  onTestFinished(() => pool.end());
  const guard = serve(postgresStore(pool));
  await guard.grant("ann", TEA);
  await site.sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()`);
  await vi.waitFor(() => expect(pool.totalCount).toBe(0), 30_000);
  expect(await buys(guard)).toBe(true);
  await guard.close();
  expect((await pool.query("SHOW lock_timeout")).rows).toEqual([{ lock_timeout: "0" }]);
});

test("limits hold where transactions are serializable by default", async () => {
  const site = await createSite();
  await site.sql(`ALTER DATABASE ${site.database} SET default_transaction_isolation = serializable`);
  await serve(site).grant("ann", TEA, { uses: 100 });
  const counts = [serve(site), serve(site), serve(site)].map(async (guard) => {
    let count = 0;
    while (await buys(guard)) count++;
    return count;
  });
  expect((await Promise.all(counts)).reduce((sum, count) => sum + count)).toBe(100);
});

test("once the tables are there, a role that may not create any is enough", async () => {
  const site = await createSite();
  await serve(site).grant("ann", TEA);
  await site.sql(
    "CREATE ROLE app LOGIN; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app",
  );
  expect(await buys(serve({ address: site.address.replace("ac4a@", "app@") }))).toBe(true);
});

describe("with default privileges for a data API's roles", () => {
  const OUTSIDERS = ["anon", "authenticated", "Visitor", "reporter"];
  const as = (site: Site, role: string) => ({ address: site.address.replace("ac4a@", `${role}@`) });

  async function openSite() {
    const site = await createSite();
    if (!(await site.sql("SELECT 1 FROM pg_roles WHERE rolname = 'anon'")).length) {
      await site.sql(`CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE "Visitor"; CREATE ROLE reporter;
        CREATE ROLE service_role LOGIN BYPASSRLS; CREATE ROLE backend LOGIN; CREATE ROLE migrator LOGIN;
        CREATE ROLE authenticator NOINHERIT IN ROLE anon, authenticated, "Visitor", service_role`);
    }
    await site.sql(`GRANT CREATE ON SCHEMA public TO migrator;
      ALTER DEFAULT PRIVILEGES FOR ROLE ac4a, migrator IN SCHEMA public
      GRANT ALL ON TABLES TO PUBLIC, anon, authenticated, "Visitor", service_role, backend`);
    return site;
  }

  /** What the outsiders get away with. */
  async function breaches(site: Site): Promise<string[]> {
    const done: string[] = [];
    for (const role of OUTSIDERS) {
      for (const statement of [
        "SELECT * FROM ac4a_entries",
        "UPDATE ac4a_state SET data = data",
        "DELETE FROM ac4a_heads WHERE false",
        "UPDATE ac4a_format SET version = version",
        "SELECT ac4a_commit('1000', '{{eve,99,write,100,0,0}}', '{}', NULL)",
      ]) {
        await site.sql(`SET LOCAL ROLE "${role}"; ${statement}`).then(
          () => done.push(`${role}: ${statement}`),
          (error) => expect(error.message).toMatch(/^permission denied/),
        );
      }
    }
    return done;
  }

  test("new tables are closed to them, and open to the application's roles", async () => {
    const site = await openSite();
    await serve(as(site, "migrator")).grant("ann", TEA);
    expect(await breaches(site)).toEqual([]);
    for (const role of ["migrator", "backend", "service_role"])
      expect(await buys(serve(as(site, role)))).toBe(true);
  });

  test("a store that exists is closed by its owner's servers, and another role says how", async () => {
    using warn = vi.spyOn(console, "warn").mockReturnValue();
    const site = await openSite();
    await load(site, 2);
    await serve(as(site, "backend")).grant("bob", TEA);
    expect(await breaches(site)).toHaveLength(20);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/run: REVOKE ALL ON ac4a_.* FROM .*anon/)]]);

    await Promise.all([serve(site), serve(site), serve(site)].map((guard) => guard.grants("ann")));
    expect(await breaches(site)).toEqual([]);
    expect(await buys(serve(as(site, "backend")), "tea", "chat", "bob")).toBe(true);
    expect(warn).toHaveBeenCalledOnce();
  });
});

test("anything but a pool is a mistake", () => {
  for (const given of [undefined, "postgres://db.test/app"])
    expect(() => postgresStore(given as unknown as PostgresPool)).toThrow(ConfigError);
});

test("with 200,000 entries no filter of the audit, nor the list of all requests, reads more than a few pages", async () => {
  const length = 200_000;
  const site = await createSite();
  const pool = new pg.Pool({ connectionString: site.address });
  onTestFinished(() => pool.end());
  const store = postgresStore(pool);
  await store.read("ann", []);
  await site.sql("ALTER TABLE ac4a_entries SET (autovacuum_enabled = off)");
  await fillJournal(store, length);
  await site.sql(`INSERT INTO ac4a_state
    SELECT 'grants', n, '', '', 1, repeat('x', 200), 0 FROM generate_series(1, 100000) AS n`);
  const run = (statement: Statement) =>
    connected(
      pool,
      60_000,
      inTransaction((query) => query(...statement)),
    );
  const costly = [];
  for (const statistics of ["none", "fresh"]) {
    for (const { filter, statement } of await statementsFor(length, run)) {
      const [sql, ...values] = statement;
      const plan = await run([`EXPLAIN (ANALYZE, BUFFERS) ${sql}`, ...values]);
      const [, hit = 0, read = 0] = /Buffers: shared(?: hit=(\d+))?(?: read=(\d+))?/.exec(
        JSON.stringify(plan),
      ) ?? [0, NaN];
      const pages = Number(hit) + Number(read);
      if (!(pages < 1_500)) costly.push(JSON.stringify({ ...filter, statistics, pages }));
    }
    await site.sql("ANALYZE");
  }
  expect(costly).toEqual([]);
});

test("where one rule's state is most of the store, no kind of read takes more than a few pages", async () => {
  const site = await createSite();
  const pool = new pg.Pool({ connectionString: site.address, max: 1 });
  onTestFinished(() => pool.end());
  const store = postgresStore(pool);
  await serve(store).grant("ann", TEA);
  await site.sql(`ALTER TABLE ac4a_state SET (autovacuum_enabled = off); INSERT INTO ac4a_state
    SELECT 'large', 'ann', n, '', 1 + n, repeat('x', 200), 0 FROM generate_series(1, 50000) AS n`);
  const client = await pool.connect();
  client.release();
  using sent = vi.spyOn(client, "query");
  const wanted = [
    { after: 0, limit: 100 },
    { table: "large", limit: 100 },
    { table: "absent", limit: 100 },
    { table: "large", keys: ["7"] },
  ].map((each) => ({ thread: "", ...each }));
  await expect(store.read("ann", wanted)).rejects.toThrow("corrupt");
  const [sql, values] = sent.mock.lastCall as unknown as [string, unknown[]];
  for (const statistics of ["none", "fresh"]) {
    const { rows } = await pool.query(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${sql}`, values);
    const [{ Plan }] = rows[0]["QUERY PLAN"];
    expect(Plan["Shared Hit Blocks"] + Plan["Shared Read Blocks"], statistics).toBeLessThan(300);
    await site.sql("ANALYZE");
  }
});
