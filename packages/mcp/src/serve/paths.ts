import type { Catalog, Permission, Segmented } from "@ac4a/core";

type Locate = (path: string) => string;

/** Arguments that may read like a path, and must reach the server as they were written. */
const PROSE = /^(content|text|(old|new)_?(text|str(ing)?)|body|message|query|pattern|command)s?$/i;
const LONGEST_PATH = 4_096;

/**
 * A server starts a relative path in a folder of its own, expands `~`, and may cancel `link/..` by name. So each such
 * argument that was checked as a file is replaced by the path that was checked.
 */
export function withCheckedPaths<Args>(catalog: Catalog, needs: readonly Permission[], args: Args): Args {
  const checked = new Map<string, Locate>();
  for (const need of needs) {
    const { locate } = (catalog.appOf(need) ?? {}) as { locate?: Locate };
    const paths = locate ? ((need.steps[0]?.items ?? []) as Segmented[]) : [];
    for (const { parts } of paths) checked.set(`/${parts.join("/")}`, locate as Locate);
  }
  if (!checked.size) return args;
  const locators = [...new Set(checked.values())];

  function replace(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(replace);
    if (typeof value === "string") {
      if (!value || value.length > LONGEST_PATH || (value[0] === "/" && !value.includes(".."))) return value;
      return locators.map((locate) => attempt(locate, value)).find((path) => checked.has(path)) ?? value;
    }
    // A long integer has no prototype.
    if (!(value instanceof Object)) return value;
    const entries = Object.entries(value);
    return Object.fromEntries(entries.map(([key, inner]) => [key, PROSE.test(key) ? inner : replace(inner)]));
  }
  return replace(args) as Args;
}

function attempt(locate: Locate, text: string): string {
  try {
    return locate(text);
  } catch {
    // It cannot be a path.
    return "";
  }
}
