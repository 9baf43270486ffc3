import { findById } from "../input.ts";
import { EXIT, type Operator, operatorOf, type Session } from "../session.ts";
import { labelled, table } from "../terminal.ts";

export async function denials(session: Session, principal: string) {
  const found = await (await session.guard()).denials(principal);
  const lines = found.flatMap(({ id, thread, tool, missing, rules, reason, by }) => [
    "",
    `Request ${id} was refused${by ? ` by ${by}` : ""}`,
    ...table([
      ...labelled("thread", [thread]),
      ...labelled("tool", tool ? [tool] : []),
      ...labelled("missing", missing),
      ...labelled("rule", rules),
      ...labelled("reason", reason ? [reason] : []),
    ]),
  ]);
  session.terminal.result(found, () =>
    found.length ? lines.slice(1) : [`No refusal holds for ${principal}.`],
  );
}

export async function lift(session: Session, principal: string, id: string, flags: Operator) {
  const guard = await session.guard();
  const denial = findById(await guard.denials(principal), id);
  if (!denial || !(await guard.lift(principal, denial.id, { by: operatorOf(flags).id }))) {
    session.terminal.note(`No refusal ${id} holds for ${principal}. See "ac4a denials".`);
    return EXIT.no;
  }
  session.terminal.result(denial, () => [`Lifted. ${principal} may ask again in thread ${denial.thread}.`]);
  return EXIT.ok;
}
