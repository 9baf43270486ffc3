import { postgresStore } from "@ac4a/core/postgres";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { startPostgres, urlOf } from "../../core/src/stores/test/postgres-server.ts";
import { confirm, press, revoke, sees, visit } from "./test/chromium.ts";
import { newGrant, withOperators } from "./test/operator.ts";
import { ran, travelGuard } from "./test/travel.ts";

const { seat } = withOperators();

test("on PostgreSQL, two operators on servers of their own answer, grant, lift and revoke for an agent on a third", async () => {
  const database = await startPostgres();
  onTestFinished(database.remove);
  const connectionString = urlOf(database.port, await database.createDatabase());
  function server() {
    const pool = new pg.Pool({ connectionString });
    const guard = travelGuard({ store: postgresStore(pool), storeTimeout: "1m" });
    onTestFinished(() => guard.close().then(() => pool.end()));
    return guard;
  }
  const agent = server();
  const read = (card: string) => ran(agent, "get_card", { card });
  expect(await read("visa")).toBe(false);
  const [{ page }, joe] = [await seat(server()), await seat(server(), { id: "joe" })];

  await sees(joe.page, 'May read card "visa"');
  await press(page, "Always");
  await sees(joe.page, "Allowed from now on by maria.");
  expect([await read("visa"), await read("amex")]).toEqual([true, false]);
  await press(joe.page.getByRole("article").filter({ hasText: "amex" }), "Refuse");
  await visit(page, "Refusals");
  await press(page, "Lift…");
  await confirm(page, "Lift");

  await newGrant(joe.page, "Type");
  await joe.page.getByLabel("Permissions, one a line").fill("read Wallet:Card(amex)");
  await joe.page.getByLabel("Uses").fill("1");
  await confirm(joe.page, "Grant");
  await revoke(page, "read Wallet:Card(visa)");
  expect([await read("visa"), await read("amex"), await read("amex")]).toEqual([false, true, false]);

  await visit(page, "Audit");
  for (const words of [
    "Revoked by maria",
    "get_card was refused by joe",
    'Granted at the time: read card "visa"',
  ])
    await sees(page, words);
  await visit(page, "Rules");
  await sees(page, "Armed by get_card");
});
