import type { Doubt } from "@ac4a/core";
import { describeDoubt, partsOf, printHolder, resetsFor } from "@ac4a/core/internal";
import { type Operator, operatorOf, type Session } from "../session.ts";
import { printTime } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";

export async function doubts(
  session: Session,
  rule: string | undefined,
  flags: Operator & { readonly reset?: boolean },
) {
  const guard = await session.guard();
  const { terminal } = session;
  const names = guard.policy.rules.map(({ name }) => name);
  if (rule !== undefined && !names.includes(rule))
    throw new UsageError(`There is no rule ${rule}. The policy has: ${names.join(", ") || "none"}.`);
  const found = (await guard.doubts()).filter((each) => rule === undefined || each.rule === rule);
  if (!found.length) return terminal.result([], () => ["No rule is in doubt."]);
  if (!flags.reset) return terminal.result(found, () => found.flatMap(show).slice(1));

  // A command that still runs will hand its history back, and a reset would lose that.
  const resets = resetsFor(found.filter(({ cause }) => cause !== "leased"));
  for (const each of resets) await guard.resetRule(each.holder, each.rule, { by: operatorOf(flags).id });
  terminal.result(resets, () =>
    resets.map((each) => `Rule ${each.rule} has forgotten the history of ${printHolder(each.holder)}.`),
  );
  if (found.some(({ cause }) => cause === "leased"))
    terminal.note('Rules that a command on another server holds were left alone. See "ac4a doubts".');
}

function show(doubt: Doubt): string[] {
  const { holder, rule, thread } = doubt;
  const { id, kind } = partsOf(holder);
  const words = [...(kind ? ["--group", kind] : []), ...(id.startsWith("-") ? ["--"] : []), id, rule];
  return [
    "",
    `Rule ${rule}, for ${printHolder(holder)}${thread && ` in thread ${thread}`}`,
    `  ${describeDoubt(doubt, printTime)}`,
    `  To end it now: ac4a reset ${words.map(forShell).join(" ")}`,
  ];
}

/** The line is there to be pasted, and an id may come from anyone who signs up. */
function forShell(word: string): string {
  return /^[\w@.:/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
