import * as fc from "fast-check";
import { expect, it } from "vitest";
import { createGuard, defineApp, memoryStore, text } from "../index.ts";
import { compilePolicy } from "../policy/language/compile.ts";
import { type Change, Rehearsal } from "./rehearsal.ts";

const Docs = defineApp("Docs", { actions: ["read", "write"], resources: { Doc: text() } });

const RULES = [
  "rule leak: forbid write Docs:Doc(b) when seen read Docs:Doc(a)",
  "rule fresh: forbid call write(id: $d) unless seen done call read(id: $d) within 3s",
  "rule budget per principal: forbid call read when count call read within 4s > 2",
  "rule strikes per thread: forbid call read when count denied call ? > 1",
  "rule broken: forbid call write when seen failed call read since done call read",
];

const step = fc.record({
  tool: fc.constantFrom("read", "write"),
  id: fc.constantFrom("a", "b"),
  thread: fc.constantFrom("t", "u"),
  failed: fc.boolean(),
});
const scenario = fc.tuple(
  fc.subarray(RULES, { minLength: 1 }),
  fc.array(step, { minLength: 5, maxLength: 20 }),
);
type Steps = (typeof step extends fc.Arbitrary<infer Step> ? Step : never)[];

/** Runs the calls a second apart on a real guard, and says which it refused. */
async function live(policy: string, steps: Steps) {
  let time = 0;
  const guard = createGuard({
    apps: [Docs],
    store: memoryStore(),
    tools: { read: "read Docs:Doc($id)", write: "write Docs:Doc($id)" },
    grants: ["read Docs:Doc(?)", "write Docs:Doc(?)"],
    clock: () => time,
    policy,
  });
  const refused: number[] = [];
  for (const [at, { tool, id, thread, failed }] of steps.entries()) {
    time = at * 1_000;
    const admission = await guard
      .thread("ann", thread)
      .admit(tool, { id })
      .catch(() => void refused.push(at));
    await admission?.[failed ? "failed" : "done"]();
  }
  const changes: Change[] = [];
  const rehearse = (text: string) =>
    new Rehearsal(guard, compilePolicy(text, guard.vocabulary), (change) => changes.push(change));
  return { refused, changes, rehearse, entries: (await guard.audit("ann")).entries };
}

it("forbids the very calls of a trace that a live guard refuses", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async ([rules, steps]) => {
      const { refused, changes, rehearse } = await live(rules.join("\n"), steps);
      const rehearsal = rehearse(rules.join("\n"));
      for (const [at, { id, ...rest }] of steps.entries()) {
        await rehearsal.call({ ...rest, args: { id }, principal: "ann", time: at * 1_000, at });
      }
      expect(changes.map(({ at, now }) => [at, now])).toEqual(refused.map((at) => [at, "forbid"]));
    }),
  );
});

it("finds no change and no gap in a journal under the policy that wrote it", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async ([rules, steps]) => {
      const { changes, rehearse, entries } = await live(rules.join("\n"), steps);
      const rehearsal = rehearse(rules.join("\n"));
      for (const entry of entries) rehearsal.entry("ann", entry);
      expect([changes, rehearsal.gaps, rehearsal.judged]).toEqual([[], [], steps.length]);
    }),
  );
});

it("forbids in a journal with no rules what a live guard would, or says that it cannot tell", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async ([rules, steps]) => {
      const policy = rules.join("\n");
      const { refused } = await live(policy, steps);
      const { changes, rehearse, entries } = await live("", steps);
      const rehearsal = rehearse(policy);
      for (const entry of entries) rehearsal.entry("ann", entry);
      if (changes.some(({ now }) => now === "unknown")) {
        expect(rehearsal.gaps).toContainEqual(
          expect.objectContaining({ rule: "fresh", lacks: "the field id" }),
        );
      } else expect(changes.map(({ time }) => time / 1_000)).toEqual(refused);
    }),
  );
});
