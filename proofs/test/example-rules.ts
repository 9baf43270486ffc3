import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { GuardOptions } from "../../packages/core/src/guard/options.ts";
import { createGuard, memoryStore } from "../../packages/core/src/index.ts";
import type { Rule } from "../../packages/core/src/policy/rule.ts";

const EXAMPLES = join(import.meta.dirname, "../../examples");

/** The rules of every policy file in the examples, and of every policy that a `permissions.ts` exports. */
export async function exampleRules(): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const path of find("**/*.ac4a")) {
    rules.push(...rulesOf(readFileSync(path, "utf8"), (await import(configurationFor(path))).default));
  }
  for (const path of find("**/permissions.ts")) {
    const { policy, permissions } = await import(path);
    if (policy) rules.push(...rulesOf(policy, permissions));
  }
  return rules;
}

function find(pattern: string): string[] {
  const files = globSync(pattern, { cwd: EXAMPLES, exclude: (path) => path.endsWith("node_modules") });
  return files.map((file) => join(EXAMPLES, file));
}

function rulesOf(policy: string, { apps, tools }: GuardOptions): readonly Rule[] {
  return createGuard({ apps, tools, policy, store: memoryStore() }).policy.rules;
}

function configurationFor(path: string): string {
  for (let folder = dirname(path); folder.startsWith(EXAMPLES); folder = dirname(folder)) {
    if (existsSync(join(folder, "ac4a.config.ts"))) return join(folder, "ac4a.config.ts");
  }
  throw new Error(`${path} has no ac4a.config.ts beside or above it, to say what its names mean.`);
}
