// A whole call from raw arguments, journal entry included, beside one check by Cedar.
import { createGuard, memoryStore } from "@ac4a/core";
import { apps, cedarEntities, createWorkload, LAST, textOf } from "./checkers.ts";
import { policyFor } from "./five-rules.ts";
import { checkVerdicts, formatTime, printTable, printTargets, Random, timeSideBySide } from "./measure.ts";

const SIZES = [10, 1_000, 10_000];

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

const orFalse = (run: (at: number) => Promise<boolean>) => (at: number) => run(at).catch(() => false);

async function measure(size: number) {
  const workload = createWorkload(new Random(), size);
  const calls = workload.needs.map(({ action, app, ids: [owner, repo, issue] }) => ({
    tool: `${action}_${app}`.toLowerCase(),
    args: { owner, repo, issue },
  }));
  const granted = calls.filter((_, at) => workload.verdicts[at]);
  const refused = calls.filter((_, at) => !workload.verdicts[at]);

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
    `${size.toLocaleString("en")} grants, memory store`,
    Object.entries(times).map(([name, time]) => ({ What: name, Time: formatTime(time) })),
  );
  return times["thread.run, 20 rules"] / times["One Cedar check, grants as entities"];
}

const ratios = new Map<number, number>();
for (const size of SIZES) ratios.set(size, await measure(size));
const value = ratios.get(1_000) as number;
printTargets([
  { what: "thread.run with 1,000 grants and 20 rules against one Cedar check", value, atMost: 0.2 },
]);
