import { AnswerError } from "../errors.ts";
import type { Holdings } from "../grants/grant-book.ts";
import type { Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import { digestOf, randomId } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { mergePermissions } from "../resources/merge.ts";
import type { Permission } from "../resources/permission.ts";
import { applyAnswer, type Ruling, readAnswer } from "./answer.ts";
import type { Assessment } from "./assessment.ts";
import type { Call, Reply } from "./call.ts";
import type { Decision } from "./decision.ts";
import { NEXT } from "./reason.ts";
import {
  type Approval,
  declinedOf,
  type PendingRequest,
  pausesOf,
  type RequestRow,
  requestsOf,
} from "./request.ts";

/** What an earlier pause of the same call means for it now. */
type Standing = "waiting" | "declined" | "ended" | "unasked" | undefined;

/** One call's dealings with people: the request that it has, the answer that it brings, the request that it makes. */
export class Inquiry {
  readonly #transaction: Transaction;
  readonly #call: Call;
  readonly #requests: Table<RequestRow>;
  #row: RequestRow | undefined;

  constructor(transaction: Transaction, call: Call) {
    this.#transaction = transaction;
    this.#call = call;
    this.#requests = requestsOf(transaction);
    if (this.#requests.size) this.#row = this.#find();
  }

  /** Reads the answer of a call that was paused. Once a person has been asked, no later grant speaks for them. */
  resume(intent: string): Standing {
    const { pause, reply } = this.#call.options;
    const pauses = pause === undefined ? undefined : pausesOf(this.#transaction);
    const key = pauses?.size ? this.#call.pauseKey : undefined;
    if (key && this.#row?.pause === key) return reply ? this.#hear(this.#row, reply) : "waiting";
    if (key && pauses?.get(key)) {
      if (reply || intent === "admit") return "ended";
      // A framework that asks before it runs has a new call here, under an id that it has used before.
      pauses.set(key, undefined);
    }
    return reply && !reply.foreign ? "unasked" : undefined;
  }

  approval(): Approval | undefined {
    return this.#row?.approved && this.#row.shown === this.#call.shown ? this.#row.approved : undefined;
  }

  wasDeclined(assessment: Assessment): boolean {
    const declined = declinedOf(this.#transaction);
    return declined.size > 0 && declined.get(questionOf(assessment)) !== undefined;
  }

  /** Whether an operator already has this very question. */
  isAsked(assessment: Assessment): boolean {
    const request = this.#row?.pending?.request;
    if (!request || this.#row?.shown !== this.#call.shown || this.#isForChat(assessment)) return false;
    return String([request.missing, request.rules]) === String([assessment.missing, assessment.rules]);
  }

  /** Why no request can be made. */
  hindrance(): string | undefined {
    if (!this.#call.identity) return NEXT.tooLarge;
    const rows = [...this.#requests.values()];
    const inThread = rows.filter((row) => row.thread === this.#call.actor.caller.thread);
    const crowded = inThread.length >= LIMITS.requestsPerThread || rows.length >= LIMITS.requestsPerPrincipal;
    return crowded ? NEXT.crowded : undefined;
  }

  open(assessment: Assessment): PendingRequest {
    const call = this.#call;
    const transaction = this.#transaction;
    const { tool, identity, options } = call;
    const { engine, caller, delegate } = call.actor;
    const { principal, thread } = caller;
    const { needs, missing, rules, roles } = assessment;
    const forChat = this.#isForChat(assessment);
    const proposal = call.proposal?.filter((each) => !forChat || this.#mayApprove([each])) ?? [];
    const [id, since, expiresAt] = [randomId(), transaction.time, transaction.clock + engine.requestLifetime];
    const request: PendingRequest = {
      id,
      principal,
      thread,
      ...(delegate && { delegate }),
      tool,
      args: JSON.parse(identity?.json ?? "null"),
      summary: call.summary(),
      needs: needs.map(String),
      missing: missing.map(String),
      offer: mergePermissions([...missing, ...proposal]).map(String),
      rules,
      roles,
      audience: forChat ? "chat" : "operator",
      createdAt: since,
      expiresAt,
    };
    const refusal = { ...assessment.record(), ...assessment.objection(assessment.code ?? "not-granted") };
    const pending = { request, refusal, question: questionOf(assessment) };
    const paused = forChat ? { pause: this.#call.pauseKey, pauseId: digestOf(options.pause) } : undefined;
    const digest = identity?.digest ?? "";
    this.#row = { id, thread, tool, digest, shown: this.#call.shown, ...paused, since, expiresAt, pending };
    this.#requests.set(id, this.#row);
    if (paused?.pause) pausesOf(transaction).set(paused.pause, true);
    transaction.append({ ...refusal, kind: "request", verdict: "asked", request: id });
    return request;
  }

  waiting(assessment: Assessment): Decision {
    const { id = "", pending } = this.#row ?? {};
    const request = structuredClone(pending?.request) ?? this.#answered(id, assessment);
    const advice = request.audience === "chat" ? NEXT.chat : NEXT.operator;
    return { ...assessment.refused(assessment.code ?? "needs-approval", advice), request };
  }

  /** An approval works once, and a request whose call has been settled otherwise waits for nothing. */
  end(): RequestRow | undefined {
    const row = this.#row;
    if (row) this.#requests.set(row.id, undefined);
    this.#row = undefined;
    return row;
  }

  /** The request of this very pause, else an approval, else one that waits for an operator. */
  #find(): RequestRow | undefined {
    const call = this.#call;
    const rows: RequestRow[] = [];
    for (const row of this.#requests.values()) {
      const related = row.tool === call.tool && row.thread === call.actor.caller.thread;
      if (related && row.digest === call.identity?.digest) rows.push(row);
    }
    const pause = rows.length ? this.#call.pauseKey : undefined;
    return (
      rows.find((row) => pause && row.pause === pause) ??
      rows.find((row) => row.approved) ??
      rows.find((row) => !row.pause)
    );
  }

  #hear(row: RequestRow, reply: Reply): Standing {
    const { engine } = this.#call.actor;
    const ruling = (reply.request ?? row.id) === row.id ? this.#read(row, reply) : undefined;
    if (ruling && (row.pending || ruling.word === "deny"))
      this.#row = applyAnswer(engine, this.#transaction, row, ruling);
    return !this.#row ? "declined" : this.#row.pending && "waiting";
  }

  /** The person's answer, if it is one and is theirs to give. `askable` may have changed since they were asked. */
  #read({ pending }: RequestRow, { answer }: Reply): Ruling | undefined {
    const { engine } = this.#call.actor;
    try {
      const ruling = answer === undefined ? undefined : readAnswer(engine, answer);
      if (!ruling || ruling.word === "deny" || !pending) return ruling;
      const { needs, missing, offer, rules } = pending.request;
      const given = ruling.word === "edit" ? [] : ruling.word === "once" ? missing : offer;
      const asked = [...given, ...(rules.length ? needs : [])].map((text) =>
        engine.catalog.parse(text, "stored"),
      );
      const edited = ruling.word === "edit" ? ruling.grants : [];
      return this.#mayApprove([...asked, ...edited]) ? ruling : undefined;
    } catch (error) {
      if (error instanceof AnswerError) return undefined;
      throw error;
    }
  }

  /** A rule's question is about the whole call, so all its needs must be the person's to approve. */
  #isForChat({ needs, missing, rules, roles }: Assessment): boolean {
    const { pause, reply } = this.#call.options;
    if (pause === undefined || reply?.last || roles.length) return false;
    return this.#mayApprove(rules.length ? needs : missing);
  }

  #mayApprove(permissions: readonly Permission[]): boolean {
    const { engine, caller } = this.#call.actor;
    let askable: Holdings | "all";
    try {
      askable = engine.askable(caller);
    } catch {
      return false;
    }
    return askable === "all" || (permissions.length > 0 && permissions.every((each) => askable.covers(each)));
  }

  /** What a framework shows again when it resumes a call that an operator has approved meanwhile. */
  #answered(id: string, { needs, missing, rules }: Assessment): PendingRequest {
    const { tool, args, actor } = this.#call;
    const { principal, thread } = actor.caller;
    const { since: createdAt = 0, expiresAt = 0 } = this.#row ?? {};
    const texts = { needs: needs.map(String), missing: missing.map(String), offer: [], rules, roles: [] };
    return { id, principal, thread, tool, args, ...texts, audience: "chat", createdAt, expiresAt };
  }
}

function questionOf({ call, needs, rules }: Assessment): string {
  return digestOf([call.tool, needs.map(String).sort(), rules]);
}
