import type { Answer, Guard, PendingRequest } from "@ac4a/core";
import { Narrator, parseRetyped, phraseOf, printHolder, readStored, typedExpiry } from "@ac4a/core/internal";
import { findById } from "../input.ts";
import { EXIT, type Operator, operatorOf, type Session } from "../session.ts";
import { labelled, printTime, table } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";
import { ruleInWords } from "./check.ts";

export async function requests(session: Session, principal: string | undefined) {
  const guard = await session.guard();
  const waiting = await (principal === undefined ? guard.allRequests() : guard.requests(principal));
  session.terminal.result(waiting, () =>
    waiting.length
      ? waiting.flatMap((each) => ["", ...show(guard, each)]).slice(1)
      : ["No request is waiting."],
  );
}

/** The arguments are never cut short, so that nobody approves blind. */
function show(guard: Guard, request: PendingRequest): string[] {
  const { id, principal, thread, delegate, tool, args, summary, missing, offer, rules, roles } = request;
  const inWords = (text: string) => permissionInWords(guard, text);
  return [
    `Request ${id}`,
    ...table([
      ...labelled("principal", [principal]),
      ...labelled(
        "group",
        Object.entries(request.groups ?? {}).map(([kind, id]) => printHolder({ [kind]: id })),
      ),
      ...labelled("thread", [thread]),
      ...labelled("sub-agent", delegate ? [delegate] : []),
      ...labelled("tool", [tool]),
      ...labelled("arguments", [JSON.stringify(args)]),
      ...labelled("summary", summary ? [summary] : []),
      ...labelled("missing", missing.map(inWords)),
      ...labelled("would store", String(offer) === String(missing) ? [] : offer.map(inWords)),
      ...labelled(
        "rule",
        rules.map((name) => ruleInWords(guard, name)),
      ),
      ...labelled("takes role", roles),
      ...labelled("approver", request.byAnother ? [`someone other than ${principal}`] : []),
      ...labelled("expires", [printTime(request.expiresAt)]),
    ]),
  ];
}

function permissionInWords({ catalog }: Guard, text: string): string {
  const permission = readStored(catalog, text);
  return permission ? `${text}: ${phraseOf(permission).english}` : `${text}, which no longer fits its app`;
}

interface AnswerFlags extends Operator {
  readonly grant?: string[];
  readonly uses?: number;
  readonly expiresIn?: string;
  readonly reason?: string;
  readonly threadOnly?: boolean;
}

export async function answer(
  session: Session,
  principal: string,
  id: string,
  word: string | undefined,
  flags: AnswerFlags,
) {
  const { grant, uses, expiresIn, reason, threadOnly: thread } = flags;
  if (!word === !grant) throw new UsageError("Give either once, thread, always or deny, or --grant.");
  if (word && (uses ?? expiresIn ?? thread) !== undefined) {
    throw new UsageError("--uses, --expires-in and --thread-only go with --grant.");
  }
  const answered = word?.trim().toLowerCase() ?? "edit";
  if (reason !== undefined && answered !== "deny") throw new UsageError("--reason goes with deny.");
  const guard = await session.guard();
  const request = findById(await guard.requests(principal), id);
  if (!request) {
    session.terminal.note(
      `No request ${id} of ${principal} is waiting.`,
      ...(await fateOf(guard, principal, id)),
    );
    return EXIT.no;
  }
  const edited = grant?.map((text) => parseRetyped(guard.catalog, text));
  const given = edited
    ? { grant: edited, uses, expiresIn: typedExpiry(expiresIn), thread }
    : reason
      ? { deny: reason }
      : (word as Answer);
  await guard.answer(principal, request.id, given, { by: operatorOf(flags) });
  const granted = edited?.map(String) ?? (["thread", "always"].includes(answered) ? request.offer : []);
  session.terminal.result({ request: request.id, answer: answered, granted }, () => [
    `Answered request ${request.id} for ${request.tool}: ${answered}.`,
    ...granted.map((permission) => `  granted  ${permission}`),
  ]);
  return EXIT.ok;
}

/** How a request ended and by whom, if that is among the latest entries. */
async function fateOf(guard: Guard, principal: string, typed: string): Promise<string[]> {
  const { entries } = await guard.audit(principal, { first: "newest", limit: 10_000 });
  const byRequest = new Map(
    entries.flatMap((entry) => (entry.kind === "answer" ? [[entry.request, entry] as const] : [])),
  );
  const found = findById(
    [...byRequest].map(([id, entry]) => ({ id, entry })),
    typed,
  );
  const accounts = await new Narrator(guard, principal, { printTime }).tell(found ? [found.entry] : []);
  return accounts.map(({ title, reasons }) => [`${title}.`, ...reasons].join(" "));
}
