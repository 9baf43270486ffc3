import type { AuditPage, AuditQuery, Guard, Holder } from "../index.ts";

/** As `guard.audit`, but a call that was put to a person did not run either, so "refused" finds it too. */
export async function readEntries(
  guard: Guard,
  holder: Holder,
  query: AuditQuery & { readonly limit: number },
): Promise<AuditPage> {
  const read = (verdict = query.verdict) => guard.audit(holder, { ...query, verdict });
  if (query.verdict !== "refused") return read();
  const pages = await Promise.all([read(), read("asked")]);
  const direction = query.first === "newest" ? -1 : 1;
  const found = pages.flatMap((page) => page.entries).sort((a, b) => direction * (a.position - b.position));
  const entries = found.slice(0, query.limit);
  const more = found.length > entries.length || pages.some((page) => page.next !== undefined);
  return { entries, next: more ? entries.at(-1)?.position : undefined };
}
