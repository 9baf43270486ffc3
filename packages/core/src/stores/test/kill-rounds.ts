import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, vi } from "vitest";
import { wholeAudit } from "./shop.ts";
import { type Site, scratchFolder, serve } from "./site.ts";
import { startWorkers } from "./workers.ts";

/** Kills two busy servers at seeded moments, round after round, and then holds the store to what they were told. */
export async function survivesKills(site: Site, rounds: number, midRound?: (round: number) => unknown) {
  const log = join(scratchFolder(), "log");
  writeFileSync(log, "");
  const logged = (what: string) =>
    [...readFileSync(log, "utf8").matchAll(new RegExp(`^${what} (.*)$`, "gm"))].map(([, item]) => item);
  const delay = fc.noBias(fc.integer({ min: 0, max: 40 }));
  const plans = await fc.sample(
    fc.record({ uses: fc.integer({ min: 1, max: 8 }), delays: fc.tuple(delay, delay) }),
    { numRuns: rounds },
  );

  for (const [round, { uses, delays }] of plans.entries()) {
    const granter = serve(site);
    await granter.grant("ann", "buy Shop:Item(tea)", { uses });
    await granter.close();
    const workers = await startWorkers(2, site);
    const names = workers.map((_, at) => `${round}.${at}`);
    const ends = workers.map((worker, at) => worker.run("churn", log, `${names[at]}`).catch(String));
    const progress = () => {
      const known = logged("alive").length;
      const check = () => expect(logged("alive").slice(known)).toEqual(expect.arrayContaining(names));
      const early = Promise.race(ends).then((why) => Promise.reject(new Error(why)));
      return Promise.race([vi.waitFor(check, { timeout: 60_000, interval: 5 }), early]);
    };
    await progress();
    if (await midRound?.(round)) await progress();
    await Promise.all(workers.map((worker, at) => sleep(delays[at]).then(worker.kill)));
    expect(await Promise.all(ends)).toEqual(workers.map(() => "Error: The worker ended."));
  }

  const guard = serve(site);
  const grants = await guard.grants("ann");
  const held = new Set(grants.map(({ permission }) => permission));
  const isHeld = (item: unknown) => held.has(`buy Shop:Item(${item})`);
  for (const what of ["granted", "revoked", "bought"]) expect(logged(what)).not.toEqual([]);
  expect(logged("granted").filter((item) => !isHeld(item))).toEqual([]);
  expect(logged("revoked").filter(isHeld)).toEqual([]);
  expect(new Set(logged("bought"))).toEqual(new Set(["tea"]));

  const entries = await wholeAudit(guard);
  const admitted = entries.filter(({ verdict }) => verdict === "allowed").length;
  const total = (items: readonly { uses?: number }[]) => items.reduce((sum, { uses = 0 }) => sum + uses, 0);
  expect(entries.filter(({ position }, at) => position !== at + 1)).toEqual([]);
  expect(admitted + total(grants)).toBe(total(plans));
  expect(logged("bought").length).toBeLessThanOrEqual(admitted);
}
