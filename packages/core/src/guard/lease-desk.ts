import type { Holdings } from "../grants/grant-book.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { Rule } from "../policy/rule.ts";
import type { Access, Permission } from "../resources/permission.ts";
import { type Actor, Call } from "./call.ts";
import type { Decision } from "./decision.ts";
import { purseOf } from "./holdings.ts";
import { type Keeper, Lease } from "./lease-holder.ts";
import type { RuleTable } from "./lease-table.ts";
import type { Mode } from "./options.ts";
import { requestsOf } from "./request.ts";
import { Thread } from "./thread.ts";

export { NeedMatcher } from "../policy/monitor/match-needs.ts";
export { Monitor } from "../policy/monitor/monitor.ts";
export { type Keeper, type Lease, LeaseError } from "./lease-holder.ts";
export {
  type Move,
  type Moves,
  type Reaction,
  RuleTable,
  type Standing,
  unenforceable,
} from "./lease-table.ts";
export { explainFiring, listPermissions } from "./reason.ts";

/** What binds a command at one moment, rules apart. */
export interface Terms {
  readonly mode: Mode;
  /** Without those that are limited by uses. */
  readonly grants: readonly Permission[];
  /** One list for each delegation. A need must lie within all of them. */
  readonly bounds: readonly (readonly Permission[])[];
}

/** A person's yes to an operation that an earlier command was refused. */
export interface Pass {
  readonly need: Permission;
  readonly rules: readonly Rule[];
  /** It also stands in for a grant. */
  readonly granted: boolean;
}

/** An operation that was decided elsewhere. */
export interface Operation {
  /** Or a few words for an attempt that no permission stands for. */
  readonly need: Permission | string;
  readonly refused: boolean;
  readonly granted: boolean;
  /** The `forbid` and `ask` rules that fired, and the `alert` rules that did. */
  readonly stopped: readonly Rule[];
  readonly alerted: readonly Rule[];
}

/** A thread's grants, history and audit log, for an enforcement point that decides outside this process. */
export class LeaseDesk {
  readonly #actor: Actor;
  /** Stands for the tool in entries and requests. */
  readonly #name: string;

  constructor(thread: Thread, name: string) {
    this.#actor = Thread.actorOf(thread);
    this.#name = name;
  }

  /** The same object for all threads of a guard. */
  get guard(): object {
    return this.#actor.engine;
  }

  get rules(): readonly Rule[] {
    return this.#actor.engine.history.rulebook.policy.rules;
  }

  /** Names the history that the rules of a scope keep, within the guard. */
  keyOf(scope: Rule["scope"]): string {
    const { principal, thread } = this.#actor.caller;
    return JSON.stringify([principal, scope === "thread" && thread]);
  }

  async lease(scope: Rule["scope"], tables: readonly RuleTable[], keeper: Keeper): Promise<Lease> {
    const lease = new Lease(this.#actor, scope, tables, keeper);
    await lease.open();
    return lease;
  }

  async terms(accesses: readonly Access[]): Promise<Terms> {
    const { engine, caller, bounds } = this.#actor;
    const computed = await engine.journal.query(() => engine.computedGrants(caller));
    const list = (holdings: Holdings) =>
      accesses.flatMap((access) =>
        [...new Set(holdings.meeting({ access, steps: [] }))].map((held) => held.permission),
      );
    return engine.journal.read(caller.principal, caller.thread, (transaction) => ({
      mode: engine.modeOf(transaction),
      grants: purseOf(transaction, computed).free.flatMap(list),
      bounds: bounds.map(list),
    }));
  }

  /** Uses up the approvals that wait for this thread's next command. */
  takePasses(): Promise<Pass[]> {
    const { engine, caller } = this.#actor;
    return engine.write(caller.principal, caller.thread, (transaction) => {
      const [asked, requests] = [askedOf(transaction), requestsOf(transaction)];
      const byDigest = new Map([...requests.values()].map((row) => [row.digest, row]));
      return [...asked.keys()].flatMap((digest) => {
        const { id = "", approved } = byDigest.get(digest) ?? {};
        if (!id) asked.set(digest, undefined);
        const need = approved && engine.catalog.parse(asked.get(digest) as string, "stored");
        if (!approved || !need || this.#digestOf(need) !== digest) return [];
        asked.set(digest, undefined);
        requests.set(id, undefined);
        transaction.append({ kind: "answer", request: id, answer: "used" });
        const rules = this.rules.filter(
          ({ name, effect, role }) =>
            effect === "ask" && approved.rules.includes(name) && (!role || approved.roles.includes(role)),
        );
        return { need, rules, granted: approved.covers.length > 0 };
      });
    });
  }

  /** Adds operations to the audit log. The keeper has made them steps already. `lost` more could not be told. */
  record(operations: readonly Operation[], lost = 0): Promise<void> {
    const { engine, caller, delegate } = this.#actor;
    return engine.write(caller.principal, caller.thread, (transaction) => {
      engine.history.enter(transaction);
      for (const operation of operations) {
        const { need, refused, granted, stopped, alerted } = operation;
        const [tool, needs] =
          typeof need === "string" ? [`${this.#name}: ${need}`, []] : [this.#name, [String(need)]];
        const code = codeOf(operation);
        const objection = code && {
          code,
          missing: granted ? [] : needs,
          rules: stopped.map(({ name }) => name),
        };
        const admitted = {
          kind: "items",
          verdict: code ? "shadowed" : "allowed",
          withheld: 0,
          grants: [],
        } as const;
        const entry = transaction.append(
          refused && objection
            ? { kind: "refusal", verdict: "refused", tool, needs, delegate, ...objection }
            : { ...admitted, tool, needs, delegate, ...objection },
        );
        engine.history.pass(transaction, entry);
        for (const { name } of alerted)
          transaction.append({ kind: "alert", rule: name, name: tool, step: entry.position });
        if (isAskable(operation)) askedOf(transaction).set(this.#digestOf(operation.need), String(need));
      }
      if (lost) transaction.append({ kind: "lost", tool: this.#name, count: lost });
    });
  }

  /** Leaves a request for a recorded operation, if only `ask` rules stopped it. */
  async ask(operation: Operation): Promise<Decision | undefined> {
    if (!isAskable(operation)) return undefined;
    const { need } = operation;
    return new Thread(this.#actor).ask(this.#name, { need: String(need) }, { needs: need });
  }

  #digestOf(need: Permission): string {
    return new Call(this.#actor, this.#name, { need: String(need) }, { needs: need }).identity?.digest ?? "";
  }
}

/** An approval loses its call's arguments, so the need is kept here, by their digest. */
function askedOf(transaction: Transaction) {
  return transaction.thread.table<string>("asked");
}

function codeOf({ refused, granted, stopped }: Operation) {
  if (stopped.some(({ effect }) => effect === "forbid")) return "forbidden" as const;
  if (!granted) return "not-granted" as const;
  if (stopped.length) return "needs-approval" as const;
  return refused ? ("forbidden" as const) : undefined;
}

function isAskable(operation: Operation): operation is Operation & { need: Permission } {
  return operation.refused && operation.stopped.length > 0 && codeOf(operation) !== "forbidden";
}
