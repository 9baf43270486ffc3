import type { Mode } from "@ac4a/core";
import { readMoment } from "../journal.ts";
import { EXIT, type Operator, operatorOf, type Session } from "../session.ts";
import { plural, printTime } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";

export async function mode(session: Session, principal: string, wanted: string | undefined, flags: Operator) {
  const guard = await session.guard();
  if (wanted !== undefined) {
    await guard.setMode(principal, wanted.trim().toLowerCase() as Mode, { by: operatorOf(flags).id });
  }
  const current = await guard.mode(principal);
  session.terminal.result({ principal, mode: current }, () => [current]);
}

export async function reset(session: Session, principal: string, rule: string, flags: Operator) {
  if (!(await isKnown(session, principal))) return EXIT.no;
  await (await session.guard()).resetRule(principal, rule, { by: operatorOf(flags).id });
  session.terminal.result({ principal, rule }, () => [
    `Rule ${rule} has forgotten the history of ${principal}.`,
  ]);
  return EXIT.ok;
}

export async function prune(
  session: Session,
  principal: string | undefined,
  flags: { readonly before: string },
) {
  const guard = await session.guard();
  const before = readMoment(guard, "--before", flags.before);
  const removed = await guard.prune(principal === undefined ? { before } : { before, principal });
  session.terminal.result({ removed, before }, () => [
    `Removed ${plural(removed, "entry", "entries")} from before ${printTime(before)}.`,
  ]);
}

export async function erase(session: Session, principal: string, flags: { readonly yes?: boolean }) {
  if (!flags.yes) {
    throw new UsageError(`This removes every grant, request and entry of ${principal} for good. Add --yes.`);
  }
  if (!(await isKnown(session, principal))) return EXIT.no;
  await (await session.guard()).erase(principal);
  session.terminal.result({ erased: principal }, () => [`Erased ${principal}.`]);
  return EXIT.ok;
}

/** A misspelt name must not be reported as erased or reset. */
async function isKnown(session: Session, principal: string): Promise<boolean> {
  await session.guard();
  const { head } = await (await session.options()).store.read(principal, []);
  if (head.position > head.erased) return true;
  session.terminal.note(`Nothing is stored about ${principal}. See "ac4a principals".`);
  return false;
}
