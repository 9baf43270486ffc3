import { expect, test } from "vitest";
import { createGuard, DeniedError, defineApp, memoryStore, text } from "../index.ts";
import data from "./test/policy-cases.json" with { type: "json" };

interface CaseStep {
  call?: string;
  args?: object;
  emit?: string;
  fields?: object;
  thread?: string;
  at?: number;
  result?: unknown;
  fails?: boolean;
  hold?: string;
  release?: string;
  allowed?: boolean;
}

const apps = [
  defineApp("Vault", { actions: ["read", "write"], resources: { Item: text() } }),
  defineApp("Site", { actions: ["read", "write"], resources: { Host: text() } }),
];
const grants = ["read", "write"].flatMap((action) => [`${action} Vault:Item(?)`, `${action} Site:Host(?)`]);

test.each(data.cases)("$name", async ({ policy, steps }) => {
  let now = 0;
  const guard = createGuard({
    apps,
    grants,
    policy,
    tools: data.tools,
    store: memoryStore(),
    clock: () => now,
  });
  const held = new Map<string, () => Promise<unknown>>();
  const ran: (boolean | undefined)[] = [];
  for (const step of steps as CaseStep[]) {
    if (step.at !== undefined) now = step.at * 1_000;
    const thread = guard.thread("ann", step.thread ?? "main");
    if (step.emit) await thread.emit(step.emit, step.fields);
    if (step.release) await held.get(step.release)?.();
    if (!step.call) continue;
    const [started, released] = [Promise.withResolvers<boolean>(), Promise.withResolvers<void>()];
    const call = thread
      .run(step.call, step.args, async () => {
        started.resolve(true);
        if (step.hold) await released.promise;
        if (step.fails) throw new Error("The tool failed.");
        return step.result;
      })
      .catch((error) => (error instanceof DeniedError ? started.resolve(false) : started.reject(error)));
    ran.push(await started.promise);
    if (!step.hold) await call;
    else held.set(step.hold, () => Promise.all([released.resolve(), call]));
  }
  expect(ran).toEqual((steps as CaseStep[]).flatMap((step) => (step.call ? step.allowed : [])));
});
