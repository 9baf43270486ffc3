import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { GuardOptions } from "../../packages/core/src/index.ts";
import { createGuard, memoryStore } from "../../packages/core/src/index.ts";
import type { Rule } from "../../packages/core/src/policy/rule.ts";

const EXAMPLES = join(import.meta.dirname, "../../examples");

const DECLARATION = /\brule (\w+)[^\n]*:\s+(?:forbid|ask|alert) /g;

/** The rules of every policy file and configuration in the examples. It throws if one is written anywhere else. */
export async function exampleRules(): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const path of find("**/*.ac4a")) {
    rules.push(...rulesOf(readFileSync(path, "utf8"), (await import(configurationFor(path))).default));
  }
  for (const path of find("**/*.{ts,tsx}").filter(
    (path) => !/\.test\.tsx?$|\/test\//.test(path.slice(EXAMPLES.length)),
  )) {
    const names = [...readFileSync(path, "utf8").matchAll(DECLARATION)].map(([, name]) => name);
    if (!names.length) continue;
    const found = /\/(permissions|ac4a\.config)\.ts$/.test(path) ? exportedRules(await import(path)) : [];
    const unseen = names.find((name) => !found.some((rule) => rule.name === name));
    if (unseen) throw new Error(`${path}: move rule ${unseen} to an .ac4a file, so that it can be checked.`);
    rules.push(...found);
  }
  return rules;
}

function exportedRules(module: {
  default?: GuardOptions;
  permissions?: GuardOptions;
  permissionsFor?: (root: string) => GuardOptions;
  policy?: string;
}) {
  const options = module.default ?? module.permissions ?? module.permissionsFor?.(import.meta.dirname);
  return options ? rulesOf(module.policy ?? options.policy ?? "", options) : [];
}

function find(pattern: string): string[] {
  const files = globSync(pattern, { cwd: EXAMPLES, exclude: (path) => path.endsWith("node_modules") });
  return files.map((file) => join(EXAMPLES, file));
}

function rulesOf(policy: string, { apps, tools, groups }: GuardOptions): readonly Rule[] {
  return createGuard({ apps, tools, groups, policy, store: memoryStore() }).policy.rules;
}

function configurationFor(path: string): string {
  for (let folder = dirname(path); folder.startsWith(EXAMPLES); folder = dirname(folder)) {
    if (existsSync(join(folder, "ac4a.config.ts"))) return join(folder, "ac4a.config.ts");
  }
  throw new Error(`${path} has no ac4a.config.ts beside or above it, to say what its names mean.`);
}
