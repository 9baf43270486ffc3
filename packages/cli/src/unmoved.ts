import { type Guard, type Permission, SpecError } from "@ac4a/core";

/**
 * Reads a permission that was written down earlier, as by `suggest` or in a request. An agent may since have put a link
 * in one of its paths, and what is stored would then not be what the person read.
 */
export function parseUnmoved(guard: Guard, text: string): Permission {
  const permission = guard.catalog.parse(text);
  const paths = pathsOf(permission);
  const written = paths && asWritten(guard, text);
  if (!written || pathsOf(written) === paths) return permission;
  throw new SpecError(
    `${written} leads through a link, and would grant ${permission}. Write that if you mean it.`,
  );
}

/** Nothing for text that only a person would type, which no command has printed. */
function asWritten({ catalog }: Guard, text: string): Permission | undefined {
  try {
    return catalog.parse(text, "stored");
  } catch (error) {
    if (error instanceof SpecError) return undefined;
    throw error;
  }
}

/** In one spelling, since some file systems ignore letter case. */
function pathsOf({ path, steps }: Permission): string {
  const paths = path.filter(
    ({ value }, at) => steps[at]?.node.domain.kind === "segments" && /^=?"?\//.test(value),
  );
  return String(paths.map(({ value }) => value))
    .normalize()
    .toLowerCase();
}
