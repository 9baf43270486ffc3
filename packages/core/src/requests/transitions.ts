import { beginning, readTerms } from "../grants/grant.ts";
import { hold, outside } from "../grants/grant-index.ts";
import { readCall } from "../history/stored-step.ts";
import type { Transaction } from "../journal/transaction.ts";
import { storeGrant } from "../state/grants.ts";
import {
  type Answer,
  type Denial,
  denialsOf,
  type Ending,
  endingsOf,
  requestsOf,
  type WaitingRow,
} from "../state/requests.ts";
import { editOf, reasonOf } from "./answer.ts";
import type { Desk } from "./desk.ts";

const APPROVAL_LIFETIME = 86_400_000;
const ENDINGS_KEPT = 1_000;

/** What ends a request. */
export interface Cause {
  readonly word: keyof typeof TRANSITIONS;
  readonly answer?: Answer;
  readonly by?: string | undefined;
  /** The person in the chat gave the answer. */
  readonly inChat?: boolean;
}

type Effect = (desk: Desk, transaction: Transaction, row: WaitingRow, cause: Cause) => void;

/** A request is `waiting` until one of these happens. Each gives its final state, and what it leaves behind. */
const TRANSITIONS = {
  once: { state: "answered", effects: [approve] },
  thread: { state: "answered", effects: [grant, approve] },
  always: { state: "answered", effects: [grant, approve] },
  edit: { state: "answered", effects: [grant, approveOrWithhold] },
  deny: { state: "answered", effects: [deny, recordRefusal] },
  covered: { state: "covered", effects: [] },
  withdrawn: { state: "withdrawn", effects: [] },
  expired: { state: "expired", effects: [] },
} as const;

/** Ends a request. An answer must come in a transaction on the request's thread. */
export function end(desk: Desk, transaction: Transaction, row: WaitingRow, cause: Cause): void {
  const { word, answer, by } = cause;
  const { state, effects } = TRANSITIONS[word];
  const ending = { state, ...(answer && { answer }), ...(by && { by }) };
  requestsOf(transaction).set(row.id, undefined);
  keepEnding(transaction, row.id, ending);
  const entry = {
    kind: "answer",
    request: row.id,
    tool: row.tool,
    answer: word,
    by,
    reason: reasonOf(answer),
  } as const;
  transaction.append(entry, row.thread);
  for (const effect of effects as readonly Effect[]) effect(desk, transaction, row, cause);
  transaction.afterwards(() => desk.ended(row.pending.request, ending));
}

/** The one change after an ending: the person in the chat says no before the call has run, and that stands. */
export function overrule(transaction: Transaction, id: string, tool: string, answer: Answer): void {
  requestsOf(transaction).set(id, undefined);
  keepEnding(transaction, id, { state: "answered", answer });
  transaction.append({ kind: "answer", request: id, tool, answer: "deny", reason: reasonOf(answer) });
}

function grant({ catalog }: Desk, transaction: Transaction, row: WaitingRow, { answer, by }: Cause): void {
  const { grant = row.pending.request.offer, thread = answer === "thread", ...limits } = editOf(answer) ?? {};
  const terms = readTerms({ ...limits, thread: thread ? row.thread : undefined, by }, transaction.clock);
  for (const permission of grant) storeGrant(transaction, catalog, permission, terms);
}

/** What was stored as a grant is not covered again here, so that revoking it still stops the call. */
function approve(
  desk: Desk,
  transaction: Transaction,
  { pending, ...row }: WaitingRow,
  { answer }: Cause,
): void {
  const { missing, rules, roles, byAnother } = pending.request;
  const approved = { covers: answer === "once" ? missing : [], rules, roles, byAnother };
  if (!approved.covers.length && !rules.length) return;
  const expiresAt = transaction.clock + Math.min(desk.requestLifetime, APPROVAL_LIFETIME);
  requestsOf(transaction).set(row.id, {
    ...row,
    lead: undefined,
    ...beginning(transaction),
    expiresAt,
    approved,
  });
}

/** Where only a rule asked, nothing is missing, and an edit is about all that the call needs. */
function approveOrWithhold(desk: Desk, transaction: Transaction, row: WaitingRow, cause: Cause): void {
  const { missing, needs } = row.pending.request;
  const asked = desk.catalog.stored(missing.length ? missing : needs);
  const withheld = outside(hold(desk.catalog.stored(editOf(cause.answer)?.grant ?? [])), asked).map(String);
  if (!withheld.length) return void approve(desk, transaction, row, cause);
  const ending = endingsOf(transaction).get(row.id);
  endingsOf(transaction).set(row.id, ending && { ...ending, isPartial: true });
  if (row.turn) keepDenial(transaction, row, cause, "edit", withheld);
}

function deny(_: Desk, transaction: Transaction, row: WaitingRow, cause: Cause): void {
  keepDenial(transaction, row, cause, cause.inChat ? "chat" : "operator", row.pending.request.missing);
}

/** A no makes the call a refused one, which is a step for rules. */
function recordRefusal({ history, catalog }: Desk, transaction: Transaction, { pending }: WaitingRow): void {
  const seen = history.observe(transaction, readCall(catalog, "denied", pending.refusal).step);
  const entry = transaction.append({
    ...pending.refusal,
    kind: "refusal",
    verdict: "refused",
    code: "declined",
  });
  history.record(transaction, seen, entry);
}

function keepDenial(
  transaction: Transaction,
  { id, thread, tool, digest, turn, pending }: WaitingRow,
  { answer, by }: Cause,
  kind: Denial["kind"],
  missing: readonly string[],
): void {
  const { question, request } = pending;
  const denial = { id, thread, kind, tool, missing, rules: request.rules, reason: reasonOf(answer), by };
  denialsOf(transaction).set(id, { ...denial, deniedAt: transaction.time, digest, turn, question });
}

function keepEnding(transaction: Transaction, id: string, ending: Ending): void {
  const endings = endingsOf(transaction);
  endings.set(id, { ...ending, time: transaction.time });
  if (endings.size <= 2 * ENDINGS_KEPT) return;
  const oldestFirst = [...endings.entries()].sort(([, a], [, b]) => a.time - b.time);
  for (const [old] of oldestFirst.slice(0, ENDINGS_KEPT)) endings.set(old, undefined);
}
