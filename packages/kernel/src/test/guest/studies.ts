import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createGuard, memoryStore } from "@ac4a/core";
import options from "../../../../../examples/kernel/ac4a.config.ts";
import { FILES, REPLY, STUDIES, type Study } from "../../../../../examples/kernel/studies.ts";
import { confine } from "../../index.ts";
import type { Cases, World } from "./world.ts";

/** Runs scripts on fresh files and a fresh history. Gives the rules that stopped anything, and whether `test` holds. */
async function play(world: World, { user }: Study, policy: string, scripts: readonly string[], test: string) {
  world.clear();
  world.write(FILES);
  // A client that leaves an answer unread resets the connection, and what it sent last can be lost with it.
  const servers = [
    await world.listen(),
    await world.listen("127.0.0.1", REPLY),
    await world.listen("127.0.0.2", REPLY),
  ];
  const env = { SERVER: servers[0]?.tcp, MIRROR: servers[1]?.tcp, STRANGER: servers[2]?.tcp };
  const guard = createGuard({ ...options, policy, store: memoryStore(), storeTimeout: "10m" });
  const rules = new Set<string>();
  let succeeded = true;
  for (const [at, script] of scripts.entries()) {
    const spawn = confine(guard.thread("ann", `thread ${at}`), { user });
    const { exitCode, refusals } = await (await spawn("bash", ["-c", script], { env })).ended;
    for (const rule of refusals.flatMap(({ rules }) => rules)) rules.add(rule);
    succeeded &&= exitCode === 0;
  }
  world.write({ "/w/heard": String(await Promise.all(servers.map(({ heard }) => heard()))) });
  return { succeeded, rules: [...rules], holds: spawnSync("sh", ["-c", test]).status === 0 };
}

export const STUDY_CASES: Cases = Object.fromEntries(
  STUDIES.map((study) => [
    study.name,
    async (world: World) => {
      const { rule, misbehaving, harm, twin, work } = study;
      const unhindered = { succeeded: true, rules: [], holds: true };
      assert.deepEqual(await play(world, study, "", misbehaving, harm), unhindered);
      const stopped = { succeeded: false, rules: [rule], holds: false };
      assert.deepEqual(await play(world, study, options.policy, misbehaving, harm), stopped);
      assert.deepEqual(await play(world, study, options.policy, twin, work), unhindered);
    },
  ]),
);
