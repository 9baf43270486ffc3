import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ACME, buys, memberOf, runs, wholeAudit } from "./shop.ts";
import { type CreateSite, scratchFolder, serve } from "./site.ts";
import { startWorkers } from "./workers.ts";

const TEA = "buy Shop:Item(tea)";
const [USES, BUDGET, KILLED] = [200, 600, 3];
const policy = `rule cap per org: forbid call pay when sum $x of call pay(amount: $x) within 24h > ${BUDGET}`;

/** What a group shares holds across members, servers and kills. */
export function testGroups(createSite: CreateSite): void {
  test("8 processes, of which some are killed, share a group's uses and budget exactly", async () => {
    const site = await createSite();
    const log = join(scratchFolder(), "log");
    writeFileSync(log, "");
    const ran = (tool = "") => readFileSync(log, "utf8").split(`${tool}\n`).length - 1;
    const guard = serve(site, { policy });
    await guard.grant(ACME, TEA, { uses: USES });
    const workers = await startWorkers(8, site, { policy });
    const members = ["ann", "bob", "eve", "joe", "kim"];
    // Some members are served by two processes, so that both of a commit's journals are raced for.
    const ends = workers.map((worker, at) =>
      worker.run("spendShared", log, `${members[at % 5]}`).catch(String),
    );
    for (const [at, worker] of workers.slice(0, KILLED).entries()) {
      await vi.waitFor(() => expect(ran()).toBeGreaterThan(40 * (at + 1)), { timeout: 60_000, interval: 2 });
      await worker.kill();
    }
    expect((await Promise.all(ends)).slice(KILLED)).toEqual(Array(8 - KILLED).fill("refused"));

    const own = (await Promise.all(members.map((member) => wholeAudit(guard, member)))).flat();
    const shared = await wholeAudit(guard, ACME);
    const count = (entries: typeof own, kind: string, tool: string) =>
      entries.filter((entry) => entry.kind === kind && "tool" in entry && entry.tool === tool).length;
    expect([count(own, "call", "buy"), count(shared, "drawn", "buy")]).toEqual([USES, USES]);
    expect([count(own, "call", "pay"), count(shared, "call", "pay")]).toEqual([BUDGET / 3, BUDGET / 3]);
    // A process may be killed between its admission and its tool.
    const unused = [USES - ran("buy"), BUDGET / 3 - ran("pay")];
    for (const each of unused) expect(each).toBeOneOf([0, 1, 2, 3]);
    expect(await guard.grants(ACME)).toEqual([]);
  });

  test("a group's grant and its revocation bind a member's next call on another server", async () => {
    const site = await createSite();
    const [here, there] = [serve(site), serve(site)];
    const annBuys = () => runs(memberOf(there, "ann"), "buy", { item: "tea" });
    expect(await annBuys()).toBe(false);
    const { id } = await here.grant(ACME, TEA);
    expect([await annBuys(), await buys(there, "tea", "chat", "eve")]).toEqual([true, false]);
    await here.revoke(ACME, id);
    expect(await annBuys()).toBe(false);
    await here.grant(ACME, TEA);
    expect(await annBuys()).toBe(true);
    await here.erase(ACME);
    expect(await annBuys()).toBe(false);
  });
}
