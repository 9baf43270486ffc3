// A whole `thread.run` on the memory store with each ready-made app, as the number of grants grows,
// and under twenty rules beside one check by Cedar.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { calendarApp, filesApp, mailApp, shellApp, webApp } from "@ac4a/apps";
import { createGuard, memoryStore } from "@ac4a/core";
import { cedarEntities, createWorkload, LAST } from "./checkers.ts";
import { policyFor, type RuledTool } from "./five-rules.ts";
import {
  checkVerdicts,
  formatRatio,
  formatTime,
  printTable,
  printTargets,
  Random,
  timeSideBySide,
} from "./measure.ts";

const SIZES = [10, 1_000, 10_000];
const CALLS = 256;

const cwd = realpathSync.native(mkdtempSync(`${tmpdir()}/ac4a-bench-`));
const Calendar = calendarApp({ timeZone: "America/Sao_Paulo" });
const apps = [Calendar, filesApp({ cwd }), webApp(), mailApp(), shellApp()];

interface Workload {
  readonly tool: string;
  readonly grant: (n: number) => string;
  /** Arguments that grant `n` alone covers. */
  readonly args: (n: number) => object;
}

/** A date has four digits, so only 800 grants get eleven years of their own. The rest are single days. */
const yearOf = (n: number) => 1000 + (n % 800) * 11;
const years = (n: number) =>
  n < 800
    ? `read Calendar:Year(${yearOf(n)}..${yearOf(n) + 10})`
    : `read Calendar:Year(${Math.floor(n / 28)})::Month(1)::Day(${1 + (n % 28)})`;
const path = (n: number) => `read Files:Path(p${n})`;
const domain = (n: number) => `send Mail:To(*@team${n}.test)`;
const command = (n: number) => `run Shell:Command(make target${n})`;

function existingFile(n: number): string {
  mkdirSync(`${cwd}/p${n}/src`, { recursive: true });
  writeFileSync(`${cwd}/p${n}/src/a.ts`, "");
  return `p${n}/src/a.ts`;
}

const WORKLOADS: Record<string, Workload> = {
  "Calendar, ten days": {
    tool: "list",
    grant: years,
    args: (n) => ({ from: `${yearOf(n)}-06-25T12:00:00Z`, to: `${yearOf(n)}-07-05T18:00:00Z` }),
  },
  "Calendar, ten years": {
    tool: "list",
    grant: years,
    args: (n) => ({ from: `${yearOf(n)}-06-25T12:00:00Z`, to: `${yearOf(n) + 10}-07-05T18:00:00Z` }),
  },
  "Files, existing": { tool: "open", grant: path, args: (n) => ({ path: existingFile(n) }) },
  "Files, new": { tool: "open", grant: path, args: (n) => ({ path: `${existingFile(n)}.new` }) },
  Web: {
    tool: "fetch",
    grant: (n) => `read Web:Url(https://*.site${n}.test/docs)`,
    args: (n) => ({ url: `https://www.site${n}.test/docs/guide/start?lang=en` }),
  },
  "Mail, one address": { tool: "send", grant: domain, args: (n) => ({ to: `ann@team${n}.test` }) },
  "Mail, two recipients": {
    tool: "send",
    grant: domain,
    args: (n) => ({ to: `Ann Lee <ann@team${n}.test>, bo@team${n}.test` }),
  },
  "Shell, two commands": {
    tool: "bash",
    grant: command,
    args: (n) => ({ command: `make target${n} -j 4 "MODE=a b" && make target${n} clean` }),
  },
};

const RULED: readonly RuledTool[] = [
  { tool: "list", field: "from", node: "read Calendar:Year", secret: "1", guarded: "2" },
  { tool: "fetch", field: "url", node: "read Web:Url", secret: "vault.test", guarded: "legal.test" },
  { tool: "send", field: "to", node: "send Mail:To", secret: "*@vault.test", guarded: "*@legal.test" },
  { tool: "bash", field: "command", node: "run Shell:Command", secret: "vault", guarded: "git push" },
  { tool: "open", field: "path", node: "read Files:Path", secret: "vault", guarded: "legal" },
];

/** Five of the twenty are about this tool. */
function twentyRules(own: string): string {
  return policyFor(RULED.toSorted((a, b) => Number(b.tool === own) - Number(a.tool === own)).slice(0, 4));
}

async function contender(name: string, { tool, grant, args }: Workload, size: number, policy?: string) {
  const guard = createGuard({
    apps,
    store: memoryStore(),
    mode: "skip",
    policy,
    tools: {
      list: ({ from, to }) => Calendar.read.between(from, to),
      open: "read Files:Path($path)",
      fetch: "read Web:Url($url)",
      send: "send Mail:To($to)",
      bash: "run Shell:Command($command)",
      export: [],
    },
  });
  const thread = guard.thread("ann", "bench");
  const random = new Random();
  const calls = Array.from({ length: CALLS }, () => args(random.below(size)));
  const check = async (at: number) => (await thread.check(tool, calls[at])).allowed;
  await checkVerdicts(`${name} with no grant`, check, Array(CALLS).fill(false));
  await Promise.all(Array.from({ length: size }, (_, n) => guard.grant("ann", grant(n))));
  const run = (at: number) => thread.run(tool, calls[at % CALLS], () => true);
  await checkVerdicts(name, run, Array(CALLS).fill(true));
  return { guard, run };
}

const CEDAR = "One Cedar check, grants as entities";

async function besideCedar(): Promise<Record<string, number>> {
  const workload = createWorkload(new Random(), 1_000);
  const cedar = await cedarEntities(workload);
  await checkVerdicts("Cedar", cedar, workload.verdicts);
  const runs: Record<string, (at: number) => unknown> = { [CEDAR]: (at) => cedar(at & LAST) };
  for (const [name, each] of Object.entries(WORKLOADS)) {
    runs[name] = (await contender(name, each, 1_000, twentyRules(each.tool))).run;
  }
  return timeSideBySide(runs);
}

const times: Record<string, Record<string, number>> = {};
let ruled: Record<string, number>;
try {
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const entrants = await Promise.all(SIZES.map((size) => contender(name, workload, size)));
    const runs = entrants.map(({ run }, at) => [`${SIZES[at]?.toLocaleString("en")} grants`, run] as const);
    times[name] = await timeSideBySide(Object.fromEntries(runs));
    await Promise.all(entrants.map(({ guard }) => guard.close()));
  }
  ruled = await besideCedar();
} finally {
  rmSync(cwd, { recursive: true });
}

printTable(
  "An allowed thread.run with each ready-made app",
  Object.entries(times).map(([name, row]) => ({
    App: name,
    ...Object.fromEntries(Object.entries(row).map(([size, time]) => [size, formatTime(time)])),
  })),
);

const againstCedar = (name: string) => (ruled[name] ?? Number.NaN) / (ruled[CEDAR] ?? Number.NaN);
printTable(
  "1,000 grants and 20 rules",
  Object.entries(ruled).map(([name, time]) => ({
    What: name,
    Time: formatTime(time),
    "Against Cedar": formatRatio(againstCedar(name)),
  })),
);

const timeOf = (name: string, size = "1,000 grants") => times[name]?.[size] ?? Number.NaN;
const growth = Object.keys(times).map((name) => timeOf(name, "10,000 grants") / timeOf(name, "10 grants"));
printTargets([
  ...["Calendar, ten days", "Web", "Mail, one address"].map((name) => ({
    what: `${name}, with 20 rules, against one Cedar check`,
    value: againstCedar(name),
    atMost: 0.5,
  })),
  {
    what: "A call with a date range",
    value: timeOf("Calendar, ten days"),
    atMost: 20_000,
    format: formatTime,
  },
  {
    what: "Ten years against ten days",
    value: timeOf("Calendar, ten years") / timeOf("Calendar, ten days"),
    atMost: 2,
  },
  { what: "10,000 grants against 10, at worst", value: Math.max(...growth), atMost: 2 },
]);
