import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { survivesKills } from "./test/kill-rounds.ts";
import { serve, sqliteSite } from "./test/site.ts";
import { startWorker } from "./test/workers.ts";

test("over 100 rounds of SIGKILL nothing acknowledged is lost and no limit is exceeded", async () => {
  const site = await sqliteSite();
  await survivesKills(site, 100);
  expect(await site.sql("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
});

test("a full disk refuses calls and uses nothing up, and they go through once there is room", async () => {
  const site = await sqliteSite();
  await serve(site).grant("ann", "buy Shop:Item(tea)", { uses: 2 });
  const worker = await startWorker(site);
  const limitFiles = (bytes: string) => execFileSync("prlimit", [`--pid=${worker.pid}`, `--fsize=${bytes}:`]);
  expect(await worker.run("buy", "tea")).toBe(true);
  limitFiles("0");
  await expect(worker.run("buy", "tea")).rejects.toThrow(/^StoreError/);
  limitFiles("unlimited");
  expect([await worker.run("buy", "tea"), await worker.run("buy", "tea")]).toEqual([true, false]);
});
