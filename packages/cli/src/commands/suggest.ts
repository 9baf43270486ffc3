import { suggest as suggestGrants } from "@ac4a/core/suggest";
import { entriesOf, queryOf, type Span } from "../journal.ts";
import type { Session } from "../session.ts";
import { plural, table } from "../terminal.ts";

interface SuggestFlags extends Span {
  readonly missing?: boolean;
  readonly ranOnly?: boolean;
}

/** Standard output is a grant file. */
export async function suggest(session: Session, principal: string, flags: SuggestFlags) {
  const guard = await session.guard();
  const { terminal } = session;
  const entries = entriesOf(guard, principal, queryOf(guard, flags));
  const held = flags.missing ? await lastingGrants(session, principal) : [];
  const suggestion = await suggestGrants(guard.catalog, entries, { held, ranOnly: flags.ranOnly });
  const { grants, cut, stale, obstacles } = suggestion;
  terminal.result(suggestion, () => grants.map(String));
  function leftOut(why: string, lines: readonly string[]): void {
    if (lines.length) terminal.note(why);
    for (const line of lines) terminal.note(`  ${line}`);
  }
  leftOut("Left out, since the journal kept only the start of these. Grant the whole values by hand:", cut);
  leftOut("Left out, since these no longer fit their app:", stale);
  leftOut(
    "No grant lets these through:",
    table(
      obstacles.map(({ tool, code, rules, calls }) => [tool, plural(calls, "call"), code, rules.join(", ")]),
    ),
  );
  if (!grants.length) terminal.note(`There is no grant to suggest for ${principal}.`);
}

/** What holds in every thread and does not run out. */
async function lastingGrants(session: Session, principal: string) {
  const guard = await session.guard();
  const { grants = [] } = await session.options();
  const stored = (await guard.grants(principal))
    .filter(({ uses, expiresAt, thread, stale }) => (uses ?? expiresAt ?? thread ?? stale) === undefined)
    .map(({ permission }) => guard.catalog.parse(permission, "stored"));
  return [stored, typeof grants === "function" ? [] : grants];
}
