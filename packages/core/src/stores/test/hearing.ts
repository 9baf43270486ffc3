import { setTimeout as sleep } from "node:timers/promises";
import { expect, type TestContext } from "vitest";
import { buys } from "./shop.ts";
import { type Site, serve } from "./site.ts";
import { startWorker } from "./workers.ts";

const ROUNDS = 10;

/** `waitFor` hears what another process answers. The delay, from asking that process to answer, is only reported. */
export async function hearsAnswers(site: Pick<Site, "address">, { annotate }: TestContext): Promise<void> {
  const guard = serve(site, { mode: "ask" });
  const operator = await startWorker(site, { mode: "ask" });
  const delays: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    expect(await buys(guard)).toBe(false);
    const [request] = await guard.requests("ann");
    const heard = guard
      .waitFor("ann", request?.id ?? "")
      .then((ending) => ({ ending, at: performance.now() }));
    // Each round's answer falls elsewhere between two polls.
    expect(await Promise.race([heard, sleep(20 + 30 * round, "waiting")])).toBe("waiting");
    const start = performance.now();
    await operator.run("answerFirst");
    const { ending, at } = await heard;
    expect([ending, await buys(guard)]).toEqual([{ state: "answered", answer: "once" }, true]);
    delays.push(Math.round(at - start));
  }
  delays.sort((a, b) => a - b);
  await annotate(
    `Delay over ${ROUNDS} answers: median ${delays[ROUNDS / 2]} ms, longest ${delays.at(-1)} ms.`,
  );
}
