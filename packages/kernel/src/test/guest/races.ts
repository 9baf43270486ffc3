import assert from "node:assert/strict";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { type Cases, runs, until } from "./world.ts";

const SECOND_PROCESSOR = "/sys/devices/system/cpu/cpu1/online";
const ROUNDS = 3;

const BUDGET = 2_000;
const POLICY = `rule budget per thread: forbid read Files:Path(/w/notes) when count read Files:Path(/w/notes) > ${BUDGET}`;
/** Prints one character for each read that went through. */
const WORKER = "for try in {1..600}; do true <notes && echo; done 2>/dev/null";
const WORKERS = `touch started; for worker in 1 2 3 4; do ${WORKER} & done; wait`;

/**
 * Runs a race on one processor, and then on two, each time in a new thread. Linux patches its own code as a BPF
 * program is attached and as some features are first used, and the first run gets that done while it is safe.
 */
async function race(run: (thread: string) => Promise<void>): Promise<void> {
  await run("alone");
  writeFileSync(SECOND_PROCESSOR, "1");
  try {
    for (let round = 0; round < ROUNDS; round++) await run(`round ${round}`);
  } finally {
    writeFileSync(SECOND_PROCESSOR, "0");
  }
}

/** For a guest whose processors are `parallel`. Where they take turns, these pass even without the kernel's lock. */
export const RACES: Cases = {
  async "no step is lost among four processes"(world) {
    const { sh } = world.open(POLICY);
    await race(async (id) => assert.equal((await sh(WORKERS, id)).stdout.length, BUDGET));
  },

  async "no step is lost among four processes and the host's own calls"(world) {
    const { guard, sh } = world.open(POLICY);
    await race(async (id) => {
      let [ended, byTools] = [false, 0];
      const output = sh(WORKERS, id).finally(() => (ended = true));
      await until(() => existsSync("/w/started"));
      while (!ended && byTools < BUDGET / 2) {
        byTools += Number(await runs(guard.thread("ann", id), "read_file", { path: "/w/notes" }));
        await new Promise(setImmediate);
      }
      assert.equal((await output).stdout.length + byTools, BUDGET);
      rmSync("/w/started");
    });
  },
};
