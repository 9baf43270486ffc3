import type { Catalog, Guard, Permission, Segmented } from "@ac4a/core";

type Locate = (path: string, options: { follow: boolean }) => string;

/** Arguments that may read like a path, and must reach the server as they were written. */
const PROSE = /^(content|text|(old|new)_?(text|str(ing)?)|body|message|query|pattern|command)s?$/i;
const LONGEST_PATH = 4_096;

/**
 * A server starts a relative path in a folder of its own, expands `~`, and may cancel `link/..` by name. So each such
 * argument that was checked as a file is replaced by the path that was checked.
 */
export function withCheckedPaths<Args>(
  guard: Guard,
  { tool, args }: { readonly tool: string; readonly args: Args },
  needs: readonly Permission[],
): Args {
  const checked = new Map<string, Locate>();
  for (const need of needs) {
    const locate = locatorOf(guard.catalog, need);
    const paths = locate ? ((need.steps[0]?.items ?? []) as Segmented[]) : [];
    for (const { parts } of paths) checked.set(`/${parts.join("/")}`, locate as Locate);
  }
  if (!checked.size) return args;
  const locators = [...new Set(checked.values())];
  const fields = pathFields(guard, tool);
  const mayBePath = (keys: readonly string[]) =>
    fields ? fields.includes(keys.join(".")) : !keys.some((key) => PROSE.test(key));

  function replace(value: unknown, keys: readonly string[]): unknown {
    if (Array.isArray(value)) return value.map((inner) => replace(inner, keys));
    if (typeof value === "string") {
      if (!value || value.length > LONGEST_PATH || (value[0] === "/" && !value.includes(".."))) return value;
      if (!mayBePath(keys)) return value;
      return locators.flatMap((locate) => readings(locate, value)).find((path) => checked.has(path)) ?? value;
    }
    // A long integer has no prototype.
    if (!(value instanceof Object)) return value;
    const entries = Object.entries(value);
    return Object.fromEntries(entries.map(([key, inner]) => [key, replace(inner, [...keys, key])]));
  }
  return replace(args, []) as Args;
}

function locatorOf(catalog: Catalog, need: Pick<Permission, "access">): Locate | undefined {
  return (catalog.appOf(need as Permission) as { locate?: Locate } | undefined)?.locate;
}

/** The arguments that a tool's templates take as files. Nothing, where a function could take any of them. */
function pathFields({ catalog, signatures }: Guard, tool: string): string[] | undefined {
  const signature = signatures.find(({ name }) => name === tool);
  if (signature?.options.resolve) return undefined;
  return signature?.needs?.templates
    ?.filter((template) => locatorOf(catalog, template))
    .flatMap(({ steps }) => steps.flatMap((step) => ("path" in step ? step.path.join(".") : [])));
}

/** A link itself comes first, since a tool that deletes or renames one must not get its target. */
function readings(locate: Locate, text: string): string[] {
  return [false, true].flatMap((follow) => {
    try {
      return locate(text, { follow });
    } catch {
      // It cannot be a path.
      return [];
    }
  });
}
