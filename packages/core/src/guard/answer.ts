import { Ac4aError, AnswerError, checkId, checkOptions, quote, unknownName } from "../errors.ts";
import { type GrantTerms, readTerms } from "../grants/grant.ts";
import { hold } from "../grants/grant-book.ts";
import type { Transaction } from "../journal/transaction.ts";
import { grantable, type Permission } from "../resources/permission.ts";
import type { Engine } from "./engine.ts";
import { storeGrant } from "./holdings.ts";
import {
  type Answer,
  type Approver,
  declinedOf,
  type PendingRequest,
  type RequestRow,
  requestsOf,
} from "./request.ts";
import { readCall } from "./stored-step.ts";

const WORDS = ["once", "thread", "always", "deny"] as const;
const APPROVAL_LIFETIME = 86_400_000;

/** An answer that has been checked for its form. */
export type Ruling =
  | { readonly word: (typeof WORDS)[number] }
  | {
      readonly word: "edit";
      readonly grants: readonly Permission[];
      readonly terms: GrantTerms;
      readonly thread: boolean;
    };

export function readAnswer(engine: Engine, answer: Answer): Ruling {
  if (typeof answer !== "object" || !answer) {
    const word = WORDS.find((each) => each === String(answer).trim().toLowerCase());
    if (word) return { word };
    throw new AnswerError(unknownName("answer", String(answer), [...WORDS, "{ grant: [...] }"]));
  }
  try {
    checkOptions("answer", answer, ["grant", "uses", "expiresIn", "thread"]);
    const { grant, thread, ...limits } = answer;
    const grants = engine.catalog.list(grantable(grant));
    return { word: "edit", grants, terms: readTerms(limits, engine.clock()), thread: Boolean(thread) };
  } catch (cause) {
    throw cause instanceof Ac4aError ? new AnswerError(cause.message, { cause }) : cause;
  }
}

/** Ends the wait of a request of the transaction's thread. Returns its approval, if the call still has use for one. */
export function applyAnswer(
  engine: Engine,
  transaction: Transaction,
  { pending, ...row }: RequestRow,
  ruling: Ruling,
  approver?: Approver,
): RequestRow | undefined {
  if (!pending) {
    if (ruling.word !== "deny") throw new AnswerError(`Request ${quote(row.id)} has already been answered.`);
    // An operator's yes does not run a call that someone has since said no to.
    transaction.append({
      kind: "answer",
      request: row.id,
      answer: "deny",
      by: approver && checkId("approver's id", approver.id),
    });
    return void requestsOf(transaction).set(row.id, undefined);
  }
  const { request, refusal, question } = pending;
  const { word } = ruling;
  const by = approver && checkId("approver's id", approver.id);
  const roles = Array.isArray(approver?.roles) ? approver.roles : [];
  const lacking = request.roles.filter((role) => !roles.includes(role));
  if (lacking.length && word !== "deny") {
    throw new AnswerError(`Approving this request takes the role ${lacking.join(" and ")}.`);
  }

  const requests = requestsOf(transaction);
  transaction.append({ kind: "answer", request: row.id, answer: word, by });
  requests.set(row.id, undefined);
  if (word === "deny") {
    declinedOf(transaction).set(question, true);
    const seen = engine.history.observe(transaction, readCall(engine.catalog, "denied", refusal).step);
    const entry = transaction.append({ ...refusal, kind: "refusal", verdict: "refused", code: "declined" });
    engine.history.record(transaction, seen, entry);
    return undefined;
  }

  const edited = ruling.word === "edit" ? ruling : undefined;
  const terms = {
    ...edited?.terms,
    ...((word === "thread" || edited?.thread) && { thread: row.thread }),
    ...(by && { by }),
  };
  for (const permission of word === "once" ? [] : (edited?.grants ?? request.offer)) {
    storeGrant(transaction, permission, terms);
  }
  // What was stored is not covered again here, so that revoking it still stops the call.
  const approved = {
    covers: word === "once" ? request.missing : [],
    rules: edited && !coversCall(engine, edited.grants, request) ? [] : request.rules,
    roles: request.roles,
  };
  if (!approved.covers.length && !approved.rules.length && !row.pause) return undefined;
  const expiresAt = transaction.clock + Math.min(engine.requestLifetime, APPROVAL_LIFETIME);
  const approval = { ...row, since: transaction.time, expiresAt, approved };
  requests.set(row.id, approval);
  return approval;
}

/** Where only a rule asked, nothing is missing, and an edit is about all that the call needs. */
function coversCall(
  { catalog }: Engine,
  grants: readonly Permission[],
  { missing, needs }: PendingRequest,
): boolean {
  const granted = hold(grants);
  return (missing.length ? missing : needs).every((text) => granted.covers(catalog.parse(text, "stored")));
}
