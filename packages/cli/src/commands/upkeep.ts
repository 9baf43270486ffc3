import type { Holder, Mode } from "@ac4a/core";
import { holderFrom, ownerOf, printHolder } from "@ac4a/core/internal";
import { readMoment } from "../journal.ts";
import { EXIT, type OfGroup, type Operator, operatorOf, type Session } from "../session.ts";
import { plural, printTime } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";

interface Confirmed {
  readonly yes?: boolean;
}

export async function mode(session: Session, principal: string, wanted: string | undefined, flags: Operator) {
  const guard = await session.guard();
  if (wanted !== undefined) {
    await guard.setMode(principal, wanted.trim().toLowerCase() as Mode, { by: operatorOf(flags).id });
  }
  const current = await guard.mode(principal);
  session.terminal.result({ principal, mode: current }, () => [current]);
}

export async function reset(session: Session, id: string, rule: string, flags: Operator & OfGroup) {
  const holder = holderFrom(id, flags.group);
  if (!(await isKnown(session, holder))) return EXIT.no;
  await (await session.guard()).resetRule(holder, rule, { by: operatorOf(flags).id });
  session.terminal.result({ principal: holder, rule }, () => [
    `Rule ${rule} has forgotten the history of ${printHolder(holder)}.`,
  ]);
  return EXIT.ok;
}

export async function prune(
  session: Session,
  id: string | undefined,
  flags: OfGroup & { readonly before: string },
) {
  if (id === undefined && flags.group !== undefined) throw new UsageError("--group goes with a group's id.");
  const guard = await session.guard();
  const before = readMoment(guard, "--before", flags.before);
  const removed = await guard.prune(
    id === undefined ? { before } : { before, principal: holderFrom(id, flags.group) },
  );
  session.terminal.result({ removed, before }, () => [
    `Removed ${plural(removed, "entry", "entries")} from before ${printTime(before)}.`,
  ]);
}

export async function endThread(
  session: Session,
  principal: string,
  thread: string,
  flags: Operator & Confirmed,
) {
  if (!flags.yes) {
    throw new UsageError(
      `This removes the grants, requests and history of thread ${thread}, and refuses its calls for good. Add --yes.`,
    );
  }
  if (!(await isKnown(session, principal))) return EXIT.no;
  const guard = await session.guard();
  // A thread whose entries were all pruned may still hold state, so it is ended all the same.
  if (!(await guard.audit(principal, { thread, limit: 1 })).entries.length)
    session.terminal.note(
      `warning: the journal of ${principal} has no entry of thread ${thread}. Check its id.`,
    );
  await guard.endThread(principal, thread, { by: operatorOf(flags).id });
  session.terminal.result({ principal, ended: thread }, () => [`Ended thread ${thread} of ${principal}.`]);
  return EXIT.ok;
}

export async function erase(session: Session, id: string, flags: OfGroup & Confirmed) {
  const holder = holderFrom(id, flags.group);
  const name = printHolder(holder);
  if (!flags.yes)
    throw new UsageError(`This removes every grant, request and entry of ${name} for good. Add --yes.`);
  if (!(await isKnown(session, holder))) return EXIT.no;
  await (await session.guard()).erase(holder);
  session.terminal.result({ erased: holder }, () => [`Erased ${name}.`]);
  return EXIT.ok;
}

/** A misspelt name must not be reported as erased or reset. */
async function isKnown(session: Session, holder: Holder): Promise<boolean> {
  const { groupKinds } = await session.guard();
  const { head } = await (await session.options()).store.read(ownerOf(holder, groupKinds), []);
  if (head.position > head.erased) return true;
  const list = typeof holder === "string" ? "principals" : "groups";
  session.terminal.note(`Nothing is stored about ${printHolder(holder)}. See "ac4a ${list}".`);
  return false;
}
