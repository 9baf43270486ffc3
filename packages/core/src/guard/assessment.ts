import { type Draw, draw, type Purse } from "../grants/draw.ts";
import { type Holdings, hold } from "../grants/grant-book.ts";
import type { CallRecord, Objection, RefusalCode } from "../journal/entry.ts";
import type { Transaction } from "../journal/transaction.ts";
import { disclose } from "../resources/disclose.ts";
import { mergePermissions } from "../resources/merge.ts";
import type { Permission } from "../resources/permission.ts";
import { PermissionIndex } from "../resources/permission-index.ts";
import type { Call } from "./call.ts";
import type { Decision } from "./decision.ts";
import { heldNear, purseOf, storeGrant } from "./holdings.ts";
import { listPermissions, refusalReason } from "./reason.ts";
import type { RequestRow } from "./request.ts";

const NEARBY = 5;

/** How some needs stand against the grants. The verdict and its explanation both come from here. */
export class Assessment {
  readonly call: Call;
  readonly needs: readonly Permission[];
  readonly draw: Draw;
  readonly missing: readonly Permission[];
  readonly rules: readonly string[] = [];
  /** The roles that the rules name as approvers. */
  readonly roles: readonly string[] = [];
  /** Absent if nothing stands in the way. */
  readonly code: RefusalCode | undefined;
  readonly #purse: Purse;

  constructor(
    transaction: Transaction,
    call: Call,
    needs: readonly Permission[],
    approved?: RequestRow["approved"],
  ) {
    const { engine, bounds } = call.actor;
    this.call = call;
    this.needs = needs;
    const lent = approved && hold(approved.covers.map((text) => engine.catalog.parse(text, "stored")));
    // What "once" lends stays out of the purse: it is the need itself, secrets and all, and not a grant that matched.
    this.#purse = purseOf(transaction, call.computed);
    this.draw = draw(needs, lent ? { ...this.#purse, free: [lent, ...this.#purse.free] } : this.#purse);
    const beyond = bounds.length ? bounds.flatMap((bound) => outside(bound, needs)) : undefined;
    this.missing = beyond?.length ? mergePermissions(beyond) : this.draw.missing;
    this.code =
      call.failure?.code ??
      (beyond?.length ? "not-delegated" : this.missing.length ? "not-granted" : undefined);
  }

  /** As the constructor, but in yolo mode what is missing is first granted to the thread. */
  static make(
    transaction: Transaction,
    call: Call,
    needs: readonly Permission[],
    approved?: RequestRow["approved"],
  ) {
    const { engine, caller } = call.actor;
    const first = new Assessment(transaction, call, needs, approved);
    if (first.code !== "not-granted" || engine.modeOf(transaction) !== "yolo") return first;
    for (const permission of first.missing)
      storeGrant(transaction, permission, { thread: caller.thread, by: "yolo" });
    return new Assessment(transaction, call, needs, approved);
  }

  /** Whether a person's yes could let it through. */
  get isAskable(): boolean {
    return this.code === "not-granted" || this.code === "needs-approval";
  }

  record(): CallRecord {
    return { tool: this.call.tool, needs: this.#disclose(this.needs), delegate: this.call.actor.delegate };
  }

  objection(code: RefusalCode): Objection {
    return { code, missing: this.#disclose(this.missing), rules: this.rules };
  }

  /** In shadow mode an allowed call keeps what would have refused it. */
  allowed(): Decision {
    const { call, code, needs, missing, rules } = this;
    const reason = code ? `Allowed in shadow mode only. ${this.#obstacles().join(" ")}` : "Allowed.";
    return { allowed: true, tool: call.tool, code, needs, missing, rules, reason };
  }

  refused(code: RefusalCode, ...advice: (string | undefined)[]): Decision {
    const { call, needs, missing, rules } = this;
    const reason = refusalReason(call.tool, ...this.#obstacles(), ...advice);
    return {
      allowed: false,
      tool: call.tool,
      code,
      needs,
      missing,
      rules,
      reason,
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
    return missing.length ? [`${label}: ${listPermissions(missing)}.`] : [];
  }

  #disclose(permissions: readonly Permission[]): string[] {
    const matching = (need: Permission) => [...heldNear(this.#purse, need)];
    return permissions.map((permission) => disclose(permission, matching));
  }
}

export function outside(holdings: Holdings, permissions: readonly Permission[]): Permission[] {
  return permissions.flatMap((permission) => PermissionIndex.missing(permission, [holdings]));
}
