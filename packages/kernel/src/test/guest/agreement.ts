import assert from "node:assert/strict";
import type { Guard } from "@ac4a/core";
import {
  PATHS,
  PROGRAM,
  RANDOM_GRANTS,
  type RandomOperation,
  randomOperations,
  randomPolicies,
} from "../random-policies.ts";
import { type Call, type Cases, EPERM, entries, socketAddress } from "./world.ts";

export const POLICIES = 20;
const STEPS = 570;

/** An operation as a call to the C library and as the need that it stands for. Nothing if it is a tool's call. */
function spell(operation: RandomOperation): [Call, need: string] | undefined {
  switch (operation[0]) {
    case "read":
    case "write":
      return [
        ["touch", operation[1], Number(operation[0] === "write")],
        `${operation[0]} Files:Path(=${operation[1]})`,
      ];
    case "connect":
    case "send": {
      const [how, at, port] = operation;
      return [
        ["datagram", socketAddress(at, port), Number(how === "connect")],
        `connect Net:Address(${at})::Port(${port})`,
      ];
    }
    case "run":
      return [["start", PROGRAM], `run Process:Program(=${PROGRAM})`];
    default:
      return undefined;
  }
}

/** What the log says of the steps that were refused or raised alerts, in any order. */
async function objections(guard: Guard): Promise<string[]> {
  const refusals = (await entries(guard, "refusal")).map(
    ({ needs, code, rules }) => `${needs} ${code} ${(rules as string[]).toSorted()}`,
  );
  return [...refusals, ...(await entries(guard, "alert")).map(({ rule }) => `${rule}`)].sort();
}

export const AGREEMENT: Cases = {
  async "10,000 random operations get the verdicts of the TypeScript monitor"(world) {
    world.write(Object.fromEntries(PATHS.map((path) => [path, ""])));
    const tally = { operations: 0, allowed: 0, byRules: 0 };
    const options = {
      mode: "skip",
      grants: [...RANDOM_GRANTS, "read Wallet:Card(?)", "run Process:Program(?)"],
    } as const;
    for (const [round, policy] of (await randomPolicies(world.seed, POLICIES)).entries()) {
      const [kernel, monitor] = [world.open(policy, options), world.open(policy, options)];
      const { call, end } = await world.standIn(kernel.spawn);
      for (const [at, operation] of (await randomOperations(world.seed + round, STEPS)).entries()) {
        const [asCall, needs] = spell(operation) ?? [];
        const decide = ({ thread }: typeof kernel) =>
          thread
            .run(operation[0], { path: operation[1] }, () => undefined, { needs })
            .catch((error) => error.decision ?? Promise.reject(error));
        const refusal = await decide(monitor);
        const result = asCall ? await call(...asCall) : (await decide(kernel)) ? EPERM : 0;
        assert.equal(Math.min(result, 0), refusal ? EPERM : 0, `Step ${at}, ${operation}, under\n${policy}`);
        if (!asCall) continue;
        tally.operations++;
        if (!refusal) tally.allowed++;
        else if (refusal.rules.length) tally.byRules++;
      }
      assert.equal((await end()).lost, 0);
      assert.deepEqual(await objections(kernel.guard), await objections(monitor.guard), policy);
    }
    console.log(tally);
    assert.ok(
      tally.operations >= 10_000 && tally.allowed > 2_000 && tally.byRules > 1_000,
      JSON.stringify(tally),
    );
  },
};
