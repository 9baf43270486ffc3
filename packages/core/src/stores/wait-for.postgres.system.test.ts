import { afterAll, beforeAll, onTestFinished, test } from "vitest";
import { hearsAnswers } from "./test/hearing.ts";
import { type PostgresServer, startPostgres, urlOf } from "./test/postgres-server.ts";

let server: PostgresServer;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server?.remove());

test("waitFor hears an answer from another process on PostgreSQL", async (context) => {
  await hearsAnswers({ address: urlOf(server.port, await server.createDatabase()) }, context);
});

test("waitFor hears an answer from another process behind PgBouncer", async (context) => {
  const pooler = await server.startPooler();
  onTestFinished(async () => void (await pooler.stop()));
  await hearsAnswers({ address: urlOf(pooler.port, await server.createDatabase()) }, context);
});
