// A whole call from raw arguments, journal entry included, beside one check by Cedar.
import { createGuard, memoryStore } from "@ac4a/core";
import { apps, cedarEntities, createWorkload, LAST, textOf } from "./checkers.ts";
import { policyFor } from "./five-rules.ts";
import { checkVerdicts, formatTime, printTable, printTargets, Random, timeSideBySide } from "./measure.ts";

const workload = createWorkload(new Random(), 1_000);
const calls = workload.needs.map(({ action, app, ids: [owner, repo, issue] }) => ({
  tool: `${action}_${app}`.toLowerCase(),
  args: { owner, repo, issue },
}));
const granted = calls.filter((_, at) => workload.verdicts[at]);
const refused = calls.filter((_, at) => !workload.verdicts[at]);

const accesses = apps.flatMap(({ name }) => ["read", "write"].map((action) => ({ action, app: name })));
const tools = Object.fromEntries(
  accesses.map(({ action, app }) => [
    `${action}_${app}`.toLowerCase(),
    `${action} ${app}:Owner($owner)::Repo($repo)::Issue($issue)`,
  ]),
);

const policy = policyFor(
  accesses.map(({ action, app }) => ({
    tool: `${action}_${app}`.toLowerCase(),
    field: "repo",
    node: `${action} ${app}:Owner`,
    secret: "vault",
    guarded: "legal",
  })),
);

async function runner(list: typeof calls, policy?: string) {
  const guard = createGuard({
    apps,
    store: memoryStore(),
    tools: { ...tools, export: [] },
    mode: "skip",
    policy,
  });
  await guard.grant("ann", workload.grants.map(textOf));
  const thread = guard.thread("ann", "bench");
  return (at: number) => {
    const { tool, args } = list[at % list.length] as (typeof list)[number];
    return thread.run(tool, args, () => true);
  };
}

const orFalse = (run: (at: number) => Promise<boolean>) => (at: number) => run(at).catch(() => false);

const cedar = await cedarEntities(workload);
await checkVerdicts("Cedar", cedar, workload.verdicts);
await checkVerdicts("AC4A", orFalse(await runner(calls, policy)), workload.verdicts);

const times = await timeSideBySide({
  "thread.run, no rules": await runner(granted),
  "thread.run, 20 rules": await runner(granted, policy),
  "thread.run, 20 rules, refused": orFalse(await runner(refused, policy)),
  "One Cedar check, grants as entities": (at) => cedar(at & LAST),
});
printTable(
  "1,000 grants, memory store",
  Object.entries(times).map(([name, time]) => ({ What: name, Time: formatTime(time) })),
);
const value = times["thread.run, 20 rules"] / times["One Cedar check, grants as entities"];
printTargets([{ what: "thread.run with 20 rules against one Cedar check", value, atMost: 0.2 }]);
