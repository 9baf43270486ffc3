import type { Fate } from "../decision/decide.ts";
import { AnswerError } from "../errors.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { Permission } from "../resources/permission.ts";
import type { Call } from "../signatures/call.ts";
import { requestsInThread } from "../state/request-index.ts";
import {
  type Answer,
  endingsOf,
  isWaiting,
  pausesOf,
  type RequestRow,
  requestsOf,
} from "../state/requests.ts";
import { editOf, readAnswer, reasonOf, wordOf } from "./answer.ts";
import type { Desk } from "./desk.ts";
import { answerRequest } from "./ends.ts";
import { end, overrule } from "./transitions.ts";

/** What a paused call comes back with. None of it is trusted. */
export interface Resume {
  /** From the person in the chat. Anything that is not an answer leaves the request as it is. */
  readonly answer?: Answer | undefined;
  /** The request that it is meant for, where the framework carries that. An answer to another does nothing. */
  readonly request?: string | undefined;
  /** The framework cannot pause this call again, so a further request goes to an operator. */
  readonly last?: boolean;
  /** The framework may have paused for reasons of its own, so having no request is not a forgery. */
  readonly foreign?: boolean;
}

/** The id of the request that a call was paused for. `true` once that pause is spent. */
export type Link = string | true | undefined;

/** The request that a paused call has yet to go on from. */
export interface Asked {
  readonly id: string;
  readonly isWaiting: boolean;
}

export function linkOf(transaction: Transaction, call: Call, pause: string | undefined): Link {
  const pauses = pause === undefined ? undefined : pausesOf(transaction);
  if (pause === undefined || !pauses?.size) return undefined;
  const key = call.keyUnder(pause);
  return requestsInThread(transaction).find((row) => row.pause === key)?.id ?? pauses.get(key);
}

/** The call's own request, else an approval of the same call, else a request for it that waits for an operator. */
export function rowOf(transaction: Transaction, call: Call, link: Link): RequestRow | undefined {
  const inThread = requestsInThread(transaction);
  if (!inThread.length) return undefined;
  const rows = inThread.filter((row) => row.tool === call.tool && row.digest === call.digest);
  return (
    rows.find((row) => row.id === link) ??
    rows.find((row) => row.approved) ??
    rows.find((row) => row.pending?.request.audience === "operator")
  );
}

/** What its own request means for a call. Nothing while that waits, or if it ended in a way that lets the call go on. */
export function fateOf(transaction: Transaction, link: Link, resume: Resume | undefined): Fate | undefined {
  if (link === undefined) return resume && !resume.foreign ? { is: "unasked" } : undefined;
  if (link === true) return { is: "ended" };
  if (requestsOf(transaction).get(link)) return undefined;
  const { state, answer, isPartial } = endingsOf(transaction).get(link) ?? {};
  if (answer && wordOf(answer) === "deny") return { is: "declined", reason: reasonOf(answer) };
  if (isPartial) return { is: "narrowed" };
  return state === "answered" || state === "covered" ? undefined : { is: "ended" };
}

/** Takes the answer of the person in the chat, as far as it is theirs to give. `askable` may have changed meanwhile. */
export function hear(
  desk: Desk,
  transaction: Transaction,
  { id, tool }: Pick<RequestRow, "id" | "tool">,
  given: Answer,
  mayApprove: (permissions: readonly Permission[]) => boolean,
): void {
  const answer = unlessMalformed(() => readAnswer(desk.catalog, given));
  if (!answer) return;
  const isNo = wordOf(answer) === "deny";
  const row = requestsOf(transaction).get(id);
  if (!row || !isWaiting(row)) {
    if (isNo && !fateOf(transaction, id, undefined)) overrule(transaction, id, tool, answer);
    return;
  }
  const { audience, needs, missing, offer, rules } = row.pending.request;
  const granted = editOf(answer)?.grant ?? (answer === "once" ? missing : offer);
  if (audience === "operator") {
    if (isNo) end(desk, transaction, row, { word: "withdrawn" });
  } else if (isNo || mayApprove(desk.catalog.stored([...granted, ...(rules.length ? needs : [])]))) {
    answerRequest(desk, transaction, row, answer, "chat");
  }
}

/** Takes answers that came together, by the id of their request. A no also ends its twins, so each yes goes first. */
export function hearAll(
  desk: Desk,
  transaction: Transaction,
  answers: ReadonlyMap<string, Answer>,
  mayApprove: (permissions: readonly Permission[]) => boolean,
): void {
  const heard = requestsInThread(transaction).flatMap((row) => {
    const given = row.pause && answers.get(row.id);
    const answer = given && unlessMalformed(() => readAnswer(desk.catalog, given));
    return answer ? { row, answer, isNo: Number(wordOf(answer) === "deny") } : [];
  });
  for (const { row, answer } of heard.sort((a, b) => a.isNo - b.isNo))
    hear(desk, transaction, row, answer, mayApprove);
}

function unlessMalformed(read: () => Answer): Answer | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof AnswerError) return undefined;
    throw error;
  }
}
