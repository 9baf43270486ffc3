// The cost of a call under rules, as the history and the policy grow.
import { createGuard, defineApp, memoryStore, text } from "@ac4a/core";
import { formatTime, printTable, printTargets, Random, timeSideBySide } from "./measure.ts";

const Docs = defineApp("Docs", { actions: ["read", "write"], resources: { Doc: text() } });
const POLICY = `
  rule read_first: forbid write Docs:Doc($d) unless seen done read Docs:Doc($d)
  rule no_retry: forbid call write(id: $d) when seen failed call write(id: $d)
  rule edited: forbid call lock(id: $d) when seen done call write(id: $d)
  rule budget per thread: forbid call write(id: $d) when sum $x of call write(id: $d, size: $x) > 1000000000
  rule rate per principal: forbid call write when count call write within 1s > 1000000`;

async function afterHistory(steps: number, values: number, otherRules = 0) {
  const others = Array.from({ length: otherRules }, (_, at) => `other_${at}`);
  let now = 0;
  const guard = createGuard({
    apps: [Docs],
    store: memoryStore({ maxEntries: 1_000 }),
    tools: { read: "read Docs:Doc($id)", write: "write Docs:Doc($id)", lock: [], "other_*": [] },
    grants: ["read Docs:Doc(?)", "write Docs:Doc(?)"],
    policy: others.reduce(
      (policy, tool) => `${policy}\nrule ${tool}: forbid call ${tool} when seen call ${tool}`,
      POLICY,
    ),
    clock: () => (now += 10),
  });
  const thread = guard.thread("ann", "bench");
  const random = new Random();
  const write = () => thread.run("write", { id: `doc-${random.below(values)}`, size: 1 }, () => true);
  for (let id = 0; id < values; id++) await thread.run("read", { id: `doc-${id}` }, () => true);
  for (let step = values; step < steps; step++) await write();
  if ((await thread.check("write", { id: "unread", size: 1 })).allowed)
    throw new Error("A rule did not fire.");
  return write;
}

const [SHORT, LONG, CROWDED] = [
  "1,000 steps, 100 values",
  "1,000,000 steps, 100,000 values",
  "1,000 other rules",
] as const;
const times = await timeSideBySide({
  [SHORT]: await afterHistory(1_000, 100),
  [LONG]: await afterHistory(1_000_000, 100_000),
  [CROWDED]: await afterHistory(1_000, 100, 1_000),
});
printTable(
  "thread.run under five rules, memory store",
  Object.entries(times).map(([After, time]) => ({ After, Time: formatTime(time) })),
);
printTargets([
  {
    what: "A call after a long history, against a short one",
    value: times[LONG] / times[SHORT],
    atMost: 1.5,
  },
  { what: "A call beside 1,000 rules about other tools", value: times[CROWDED] / times[SHORT], atMost: 1.2 },
]);
