import { type Draw, draw, type Purse } from "../grants/draw.ts";
import { type Holdings, hold } from "../grants/grant-book.ts";
import type { CallRecord, Entry, EntryBody, Objection, RefusalCode } from "../journal/entry.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { StepObservation } from "../policy/monitor/observation.ts";
import { disclose } from "../resources/disclose.ts";
import { mergePermissions } from "../resources/merge.ts";
import type { Permission } from "../resources/permission.ts";
import { PermissionIndex } from "../resources/permission-index.ts";
import type { Call } from "./call.ts";
import type { Decision } from "./decision.ts";
import type { Firing } from "./history.ts";
import { heldNear, purseOf, storeGrant } from "./holdings.ts";
import { explainFiring, listPermissions, refusalReason, retryAdvice } from "./reason.ts";
import type { Approval } from "./request.ts";
import { piecesOf } from "./stored-step.ts";

const NEARBY = 5;
const NO_NAMES: readonly string[] = Object.freeze([]);

/** What is to be admitted: a call, or items of its result. */
export interface Subject {
  readonly kind: "call" | "items";
  readonly needs: readonly Permission[];
  readonly approval?: Approval | undefined;
}

/** How a step stands against grants and rules. The verdict and its explanation both come from here. */
export class Assessment {
  readonly call: Call;
  readonly needs: readonly Permission[];
  readonly draw: Draw;
  readonly missing: readonly Permission[];
  readonly rules: readonly string[];
  /** Absent if nothing stands in the way. */
  readonly code: RefusalCode | undefined;
  readonly #transaction: Transaction;
  readonly #purse: Purse;
  readonly #seen: StepObservation;
  readonly #firings: readonly Firing[];

  constructor(transaction: Transaction, call: Call, { kind, needs, approval }: Subject) {
    const { engine, bounds } = call.actor;
    this.#transaction = transaction;
    this.call = call;
    this.needs = needs;
    // What "once" lends stays out of the purse: it is the need itself, secrets and all, and not a grant that matched.
    const lent = approval && hold(approval.covers.map((text) => engine.catalog.parse(text, "stored")));
    this.#purse = purseOf(transaction, call.computed);
    this.draw = draw(needs, lent ? { ...this.#purse, free: [lent, ...this.#purse.free] } : this.#purse);
    const beyond = bounds.length ? bounds.flatMap((bound) => outside(bound, needs)) : undefined;
    this.missing = beyond?.length ? mergePermissions(beyond) : this.draw.missing;

    const fields = kind === "call" ? call.fields : undefined;
    this.#seen = engine.history.observe(transaction, { kind, name: call.tool, needs, fields });
    const firings = call.failure ? [] : engine.history.test(transaction, this.#seen);
    this.#firings = approval ? firings.filter(({ rule }) => !isApproved(rule, approval)) : firings;
    this.rules = firings.length ? this.#firings.map(({ rule }) => rule.name) : NO_NAMES;

    if (call.failure) this.code = call.failure.code;
    else if (firings.some(({ rule }) => rule.effect === "forbid")) this.code = "forbidden";
    else if (this.missing.length) this.code = beyond?.length ? "not-delegated" : "not-granted";
    else if (this.rules.length) this.code = "needs-approval";
  }

  /** As the constructor, but in yolo mode what is missing is first granted to the thread. */
  static make(transaction: Transaction, call: Call, subject: Subject): Assessment {
    const { engine, caller } = call.actor;
    const first = new Assessment(transaction, call, subject);
    if (first.code !== "not-granted" || engine.modeOf(transaction) !== "yolo") return first;
    for (const permission of first.missing)
      storeGrant(transaction, permission, { thread: caller.thread, by: "yolo" });
    return new Assessment(transaction, call, subject);
  }

  /** Whether a person's yes could let it through. */
  get isAskable(): boolean {
    return this.code === "not-granted" || this.code === "needs-approval";
  }

  /** The roles that the rules name as approvers. */
  get roles(): string[] {
    return [...new Set(this.#firings.flatMap(({ rule }) => rule.role ?? []))];
  }

  record(): CallRecord {
    const { tool, actor } = this.call;
    const { needs, fields } = this.#seen.step;
    return { tool, needs: this.#disclose(needs), pieces: piecesOf(needs), fields, delegate: actor.delegate };
  }

  objection(code: RefusalCode): Objection {
    return { code, missing: this.#disclose(this.missing), rules: this.rules };
  }

  /** Appends the entry that admits this step, and advances the history. */
  admit(body: EntryBody): Entry {
    const entry = this.#transaction.append(body);
    this.call.actor.engine.history.record(this.#transaction, this.#seen, entry);
    return entry;
  }

  /** Records a refusal, which is a step too. */
  deny(code: RefusalCode): void {
    const { history } = this.call.actor.engine;
    const seen = history.observe(this.#transaction, { ...this.#seen.step, kind: "denied" });
    const body = { kind: "refusal", verdict: "refused", ...this.record(), ...this.objection(code) } as const;
    history.record(this.#transaction, seen, this.#transaction.append(body));
  }

  /** In shadow mode an allowed call keeps what would have refused it. */
  allowed(): Decision {
    const { call, code, needs, missing, rules } = this;
    const reason = code ? `Allowed in shadow mode only. ${this.#obstacles().join(" ")}` : "Allowed.";
    return { allowed: true, tool: call.tool, code, needs, missing, rules, reason };
  }

  refused(code: RefusalCode, ...advice: (string | undefined)[]): Decision {
    const { call, needs, missing, rules } = this;
    const until = Math.max(...this.#firings.map((firing) => firing.until));
    const retryAt = Number.isFinite(until) ? until : undefined;
    const wait = retryAt === undefined ? undefined : retryAdvice(retryAt, this.#transaction.time);
    const next = wait && code === "forbidden" ? [] : advice;
    const reason = refusalReason(call.tool, ...this.#obstacles(), wait, ...next);
    return {
      allowed: false,
      tool: call.tool,
      code,
      needs,
      missing,
      rules,
      reason,
      retryAt,
      cause: call.failure?.cause,
    };
  }

  /** What is held closest to what is missing, so that a model can narrow its call. */
  nearby(): string | undefined {
    const found = new Set<Permission>();
    for (const { access, steps } of this.missing.slice(0, NEARBY)) {
      for (let depth = steps.length; depth >= 0; depth--) {
        for (const held of heldNear(this.#purse, { access, steps: steps.slice(0, depth) })) {
          if (found.size === NEARBY) break;
          found.add(held);
        }
      }
    }
    const usable = [...found].filter((held) => this.call.actor.bounds.every((bound) => bound.covers(held)));
    return usable.length ? `Granted nearby: ${listPermissions(usable)}.` : undefined;
  }

  #obstacles(): string[] {
    const { call, code, missing } = this;
    if (call.failure) return [call.failure.message];
    const label = code === "not-delegated" ? "Not delegated to this agent" : "Missing";
    const rules = this.#firings.map((firing) => explainFiring(firing, this.#seen.position));
    return missing.length ? [...rules, `${label}: ${listPermissions(missing)}.`] : rules;
  }

  #disclose(permissions: readonly Permission[]): string[] {
    const { rulebook } = this.call.actor.engine.history;
    const matching = (need: Permission) => [...heldNear(this.#purse, need), ...rulebook.specsMeeting(need)];
    return permissions.map((permission) => disclose(permission, matching));
  }
}

/** A rule may have come to name another approver since the yes was given. */
function isApproved({ name, effect, role }: Firing["rule"], { rules, roles }: Approval): boolean {
  return effect === "ask" && rules.includes(name) && (role === undefined || roles.includes(role));
}

export function outside(holdings: Holdings, permissions: readonly Permission[]): Permission[] {
  return permissions.flatMap((permission) => PermissionIndex.missing(permission, [holdings]));
}
