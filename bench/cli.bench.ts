// How much later than bare Node each command of the built package ends, and how fast a trace is replayed.
import { strict as assert } from "node:assert";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { formatTime, median, printTable, printTargets } from "./measure.ts";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 15);
const TRACE_LINES = 200_000;
const SMALL_HEAP = "--max-old-space-size=64";

const inRepository = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const bin = inRepository("packages/cli/dist/bin.js");
const cwd = mkdtempSync(join(tmpdir(), "ac4a-bench-"));
// Without the condition that points at the sources.
const env = { ...process.env, NODE_OPTIONS: "" };

function node(args: readonly string[], expected = /(?:)/): number {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
  const time = (performance.now() - start) * 1e6;
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, expected);
  return time;
}

const COMMANDS: readonly (readonly [args: string[], expected: RegExp])[] = [
  [["--help"], /Usage: ac4a/],
  [["grant", "bob", "read Notes:Folder(work)"], /Granted to bob/],
  [["grants", "ann"], /Folder\(work\)/],
  [["check", "ann", "read_note", '{"folder":"work","name":"plan"}'], /^Allowed/],
  [["requests"], /No request/],
  [["log", "ann"], /grant/],
  [["suggest", "ann"], /^$/],
  [["lint"], /0 errors/],
  [["explain"], /Ask a person/],
  [["replay"], /Replayed 0 steps/],
];

function timeCommand([args, expected]: (typeof COMMANDS)[number]) {
  const pairs = Array.from({ length: ROUNDS }, () => [node(["bare.mjs"]), node([bin, ...args], expected)]);
  const [bare = 0, whole = 0] = [0, 1].map((at) => median(pairs.map((pair) => pair[at] ?? 0)));
  return { command: args[0] as string, bare, whole };
}

/** The commands that read a principal's grants, for one who has so many. */
function timeWithGrants(length: number) {
  const principal = `holds${length}`;
  const lines = Array.from({ length }, (_, at) => `read Notes:Folder(f${at})`);
  writeFileSync(join(cwd, "grants.txt"), lines.join("\n"));
  node([bin, "grant", principal, "--file", "grants.txt"]);
  const commands: typeof COMMANDS = [
    [["grant", principal, "read Notes:Folder(work)"], /Granted to/],
    [["grants", principal], /Folder\(f0\)/],
    [["check", principal, "read_note", '{"folder":"f0","name":"plan"}'], /^Allowed/],
    [["log", principal], /grant/],
  ];
  const cells = commands
    .map(timeCommand)
    .map(({ command, bare, whole }) => [command, formatTime(whole - bare)]);
  return { Grants: length, ...Object.fromEntries(cells) };
}

try {
  const built = spawnSync(inRepository("node_modules/.bin/tsc"), ["-b", inRepository("packages/cli")], {
    stdio: "inherit",
  });
  assert.equal(built.status, 0, "The package did not build.");
  writeFileSync(join(cwd, "bare.mjs"), "");
  node([bin, "init"]);
  node([bin, "grant", "ann", "read Notes:Folder(work)"]);

  const timed = COMMANDS.map(timeCommand);
  printTable(
    "From start to exit, with a TypeScript configuration and SQLite",
    timed.map(({ command, bare, whole }) => ({
      command,
      "bare Node": formatTime(bare),
      ac4a: formatTime(whole),
      over: formatTime(whole - bare),
    })),
  );

  printTable("Over bare Node, as the grants grow", [10, 1_000, 10_000].map(timeWithGrants));

  // Each thread reads a private note and then writes a public one, so every second call is asked about.
  const lines = Array.from({ length: TRACE_LINES }, (_, at) => {
    const [tool, folder] = at % 2 ? ["write_note", "work"] : ["read_note", "private"];
    return JSON.stringify({ tool, args: { folder, name: `n${at}` }, thread: `t${(at >> 1) % 1_000}` });
  });
  writeFileSync(join(cwd, "trace.jsonl"), lines.join("\n"));
  const asked = new RegExp(`0 newly forbidden, ${TRACE_LINES / 2} newly asked`);
  const replayed = node([SMALL_HEAP, bin, "replay", "trace.jsonl"], asked);
  printTable(`Replaying a trace, with ${SMALL_HEAP}`, [
    { lines: TRACE_LINES, time: formatTime(replayed), "a line": formatTime(replayed / TRACE_LINES) },
  ]);

  const slowest = Math.max(...timed.map(({ bare, whole }) => whole - bare));
  printTargets([
    { what: "The slowest command, over bare Node", value: slowest, atMost: 150e6, format: formatTime },
  ]);
} finally {
  rmSync(cwd, { recursive: true });
}
