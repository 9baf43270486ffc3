import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { shellApp } from "@ac4a/apps";
import { createGuard, decimal, defineApp, type GuardOptions, memoryStore, text } from "@ac4a/core";
import { onTestFinished } from "vitest";
import { run } from "../program.ts";
import type { Host } from "../session.ts";

export const NOON = Date.parse("2026-06-30T12:00Z");

const Office = defineApp("Office", {
  actions: ["read", "pay"],
  resources: { Doc: text(), Amount: decimal() },
});

export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "ac4a-cli-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function capture() {
  const chunks: string[] = [];
  const stream = new Writable({
    write(chunk, _, done) {
      chunks.push(String(chunk));
      done();
    },
  });
  return { stream, text: () => chunks.join("") };
}

/** An application's guard, and the command line in this process on the same store. */
export function office(overrides: Partial<GuardOptions> = {}, host: Partial<Host> = {}) {
  const clock = { now: NOON };
  const options: GuardOptions = {
    apps: [Office, shellApp()],
    // It outlives each command here, as a file would.
    store: { ...memoryStore(), volatile: false },
    tools: {
      read: "read Office:Doc($id)",
      pay: "pay Office:Amount($amount)",
      bash: "run Shell:Command($line)",
    },
    clock: () => clock.now,
    ...overrides,
  };
  const cwd = scratch();
  const guard = createGuard(options as Parameters<typeof createGuard>[0]);
  let input = "";

  async function ac4a(...argv: string[]) {
    const [out, err] = [capture(), capture()];
    const code = await run(argv, {
      cwd,
      stdin: () => Readable.from([Buffer.from(input)]),
      stdout: out.stream,
      stderr: err.stream,
      loadConfig: async () => ({ default: options }),
      interrupted: () => Promise.resolve(),
      ...host,
    });
    return { code, out: out.text(), err: err.text() };
  }

  return {
    ac4a,
    guard,
    clock,
    cwd,
    options,
    json: async (...argv: string[]) => JSON.parse((await ac4a("--json", ...argv)).out),
    type: (text: string) => {
      input = text;
    },
    file: (name: string, content: string | Buffer) => {
      writeFileSync(join(cwd, name), content);
      return name;
    },
    /** Whether the agent's call ran. */
    call: (tool: string, args: object, thread = "t") =>
      guard
        .thread("ann", thread)
        .run(tool, args, () => true)
        .catch(() => false),
    held: async () => (await guard.grants("ann")).map(({ permission }) => permission).sort(),
  };
}
