import { type Segmented, SpecError } from "@ac4a/core";
import { getDomain } from "tldts";

/** Nobody outside can get a name under these. */
const PRIVATE_USE = ["*.internal", "*.local", "*.localhost"];

/**
 * A host's labels from the right, after `lead`. The dots are segments too, which makes `*.ok.test` a prefix
 * that leaves out `ok.test` itself.
 */
export function hostSegments(lead: string, host: string, wildcards: boolean, next: Segmented): Segmented {
  const exact = !(wildcards && host.startsWith("*."));
  const parts = [lead];
  for (const label of host.split(".").reverse()) parts.push(label, ".");
  parts.length -= exact ? 1 : 2;
  return { parts, exact, next };
}

export function printHost({ parts, exact }: Segmented): string {
  let host = exact ? "" : "*";
  for (let at = parts.length - 1; at > 0; at--) host += parts[at];
  return host;
}

/** For what a person types. Stored text is not checked again, since the list of suffixes changes. */
export function checkWildcard(host: string): void {
  if (!host.includes("*")) return;
  if (!/^\*\.[^*]+$/.test(host)) {
    throw new SpecError(
      "In a host, * stands for the subdomains of a name, as in *.ok.test. ? is everything.",
    );
  }
  if (PRIVATE_USE.includes(host)) return;
  const below = `any${host.slice(1)}`;
  if ((getDomain(below, { allowPrivateDomains: true }) ?? below) === below) {
    throw new SpecError(`${host} is a wildcard over a public suffix: anyone can get a name there.`);
  }
}
