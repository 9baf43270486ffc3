import { expect, test } from "vitest";
import { wholeAudit } from "./shop.ts";
import { type CreateSite, serve } from "./site.ts";
import { startWorker, startWorkers } from "./workers.ts";

/** What holds when real processes share a store. */
export function testRacing(createSite: CreateSite): void {
  test("8 processes create the tables at once, then share 1,000 uses exactly, and none starves", async () => {
    const site = await createSite();
    const workers = await startWorkers(8, site);
    await Promise.all(workers.map((worker, at) => worker.run("grant", `read Shop:Item(${at})`)));
    expect(await site.sql("SELECT version FROM ac4a_format")).toEqual([{ version: 2 }]);

    const guard = serve(site);
    await guard.grant("ann", "buy Shop:Item(tea)", { uses: 1_000 });
    const counts = await Promise.all(workers.map((worker) => worker.run("buyUntilRefused")));
    expect(counts.reduce((sum, count) => sum + count)).toBe(1_000);
    expect(Math.min(...counts), String(counts)).toBeGreaterThan(0);
    expect((await wholeAudit(guard)).filter(({ kind }) => kind === "call")).toHaveLength(1_000);
    expect(await guard.grants("ann")).toHaveLength(8);
  });

  test("a request made in one process is answered in a second and resumed, once, in a third", async () => {
    const site = await createSite();
    const start = () => startWorker(site, { mode: "ask" });
    const [first, second, third] = await Promise.all([start(), start(), start()]);
    expect(await first.run("buy", "tea")).toBe(false);
    await first.kill();
    await second.run("answerFirst");
    await second.kill();
    expect(await third.run("buy", "rum")).toBe(false);
    expect(await third.run("buy", "tea")).toBe(true);
    expect(await third.run("buy", "tea")).toBe(false);
  });
}
