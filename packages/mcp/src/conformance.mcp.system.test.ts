import { execFile } from "node:child_process";
import { expect, test } from "vitest";
import { conformanceHandler } from "./test/conformance-server.ts";
import { official, serve } from "./test/programs.ts";
import { rig } from "./test/rig.ts";

/** How many scenarios each revision requires, and those that need what the gateway withholds. */
const REVISIONS = [
  [
    "2025-11-25",
    30,
    ["logging-set-level", "resources-subscribe", "resources-unsubscribe", "tools-call-with-logging"],
  ],
  [
    "2026-07-28",
    37,
    ["input-required-result-basic-list-roots", "input-required-result-multiple-input-requests"],
  ],
] as const;

function conformance(...options: string[]): Promise<{ passes: boolean; report: string }> {
  const { command, args } = official("conformance", "server", ...options);
  return new Promise((resolve) =>
    execFile(command, args, (error, out, err) => resolve({ passes: !error, report: out + err })),
  );
}

/** Expects only `withheld` to fail, and counts the required scenarios. */
async function run(url: string, revision: string, withheld: readonly string[]) {
  const { report } = await conformance("--url", url, "--requirements", revision);
  const unscored: string[] = report.match(/(?<=^ +[✓✗] )[\w-]+(?= \()/gm) ?? [];
  const scored = [...report.matchAll(/^([✓✗]) ([\w-]+): \d+ passed/gm)]
    .map(([, mark, name = ""]) => ({ name, passes: mark === "✓" }))
    .filter(({ name }) => !unscored.includes(name));
  const failed: string[] = [];
  for (let { name, passes } of scored) {
    // This one listens for only half a second, which a busy machine can miss.
    for (let tries = 0; name === "server-stateless" && !passes && tries < 3; tries++)
      ({ passes } = await conformance("--url", url, "--scenario", name, "--spec-version", revision));
    if (!passes) failed.push(name);
  }
  expect(failed.sort(), report).toEqual(withheld);
  return scored.length;
}

test.each(REVISIONS)(
  "the scenarios of %s pass directly, and through the gateway unless withheld",
  async (revision, count, withheld) => {
    const url = await serve(conformanceHandler);
    const tools = { "resources/read": [], "prompts/get": [], "completion/complete": [] };
    const { gateway } = rig({ servers: { conformance: { url } } }, { tools });
    const guarded = await serve(gateway.handler({ authenticate: () => ({ principal: "ann" }) }));
    expect([await run(url, revision, []), await run(guarded, revision, withheld)]).toEqual([count, count]);
  },
);
