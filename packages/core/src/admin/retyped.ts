import { SpecError } from "../errors.ts";
import type { Catalog } from "../resources/parse.ts";
import type { Permission } from "../resources/permission.ts";
import { readStored } from "./phrase.ts";

/**
 * Reads a permission that was written down earlier, as by `suggest`, in a request or in a preview. An agent may since have
 * put a link in one of its paths, and what is stored would then not be what the person read.
 * Text that no person can have changed must come back `verbatim`.
 */
export function parseRetyped(catalog: Catalog, text: string, { verbatim = false } = {}): Permission {
  const permission = catalog.parse(text);
  const paths = pathsOf(permission);
  // Nothing for text that only a person would type, which no command has printed.
  const written = paths && readStored(catalog, text);
  if (written && pathsOf(written) !== paths) {
    throw new SpecError(
      `${written} leads through a link, and would grant ${permission}. Write that if you mean it.`,
    );
  }
  if (!verbatim || String(permission) === text) return permission;
  throw new SpecError(`${text} now reads as ${permission}. Nothing was stored.`);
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
