import { ConfigError, StoreError } from "../errors.ts";
import type { CallEntry } from "../journal/entry.ts";
import type { Transaction } from "../journal/transaction.ts";
import { canonicalJson } from "../json.ts";
import type { Call } from "./call.ts";
import type { Outcome } from "./decide.ts";
import { type Decision, DeniedError } from "./decision.ts";
import { admitItems } from "./items.ts";
import { withheldNotice } from "./reason.ts";
import { pausesOf } from "./request.ts";
import { decodeItems, decodeResult, encodeItems, isFailure, mayHoldItems, withNotice } from "./result.ts";
import { announce } from "./settle.ts";
import type { NeedSource } from "./signature.ts";
import { suspend } from "./suspension.ts";

/** What may be shown of a result. */
export interface Shown {
  /** The result, less the items that were not admitted. */
  readonly value: unknown;
  readonly withheld: number;
  /** What the model must be told, if anything was withheld. */
  readonly notice?: string;
  /** `value` together with the notice. */
  readonly forModel: unknown;
}

/** A call that may run. Pass what it gives through `show`, then say how it ended. Saying so never throws. */
export class Admission {
  readonly decision: Decision;
  readonly #call: Call;
  readonly #outcome: Outcome;
  /** Absent once the call has ended, or if shadow mode let it run unrecorded. */
  #entry: CallEntry | undefined;
  #result: unknown;
  #isFailure = false;
  /** A stream may repeat its items, and showing one again admits nothing new. */
  #items: unknown[] | undefined;

  constructor(call: Call, outcome: Outcome) {
    this.decision = outcome.decision;
    this.#call = call;
    this.#outcome = outcome;
    this.#entry = outcome.entry;
  }

  /** Whether `show` admits a result item by item. */
  get hasItems(): boolean {
    return this.#call.signature?.each !== undefined;
  }

  /** Whether `show` can change a result. */
  get filters(): boolean {
    return this.hasItems && !this.#outcome.shadow;
  }

  /** Call it for the result, or for each part of a streamed one. If it throws, nothing may be shown. */
  show(result: unknown): Shown | Promise<Shown> {
    const each = this.#call.signature?.each;
    this.#result = result;
    this.#isFailure = isFailure(result);
    if (each && mayHoldItems(result, this.#call.signature?.options.result)) return this.#filter(result, each);
    return whole(result);
  }

  done(): Promise<void> | undefined {
    return this.#end(this.#isFailure ? "failed" : "done");
  }

  failed(): Promise<void> | undefined {
    return this.#end("failed");
  }

  /** The framework has paused the tool. The next `admit` under the same pause goes on with this admission. */
  async paused(): Promise<void> {
    const entry = this.#entry;
    this.#entry = undefined;
    if (entry)
      await this.#record((transaction) => suspend(transaction, this.#call, entry, this.#outcome.paid));
  }

  async #filter(result: unknown, each: NeedSource): Promise<Shown> {
    this.#items ??= [];
    try {
      const items = this.#itemsOf(result);
      const known = Map.groupBy(this.#items, canonicalJson);
      const isNew = items.map((item) => !known.size || known.get(canonicalJson(item))?.pop() === undefined);
      const fresh = items.filter((_, at) => isNew[at]);
      const verdicts = (await admitItems(this.#call, fresh, each)).values();
      const isKept = isNew.map((each) => !each || verdicts.next().value?.allowed);
      const kept = items.filter((_, at) => isKept[at]);
      for (const [at, item] of items.entries()) if (isNew[at] && isKept[at]) this.#items.push(item);
      const withheld = items.length - kept.length;
      if (this.#outcome.shadow && !withheld) return whole(result);
      const value = encodeItems(kept, result);
      const notice = withheld ? withheldNotice(withheld) : undefined;
      return notice ? { value, withheld, notice, forModel: withNotice(value, notice) } : whole(value);
    } catch (cause) {
      if (this.#outcome.shadow) return whole(result);
      const reason = `${this.#call.tool} ran, but its result is withheld because it could not be checked.`;
      if (cause instanceof StoreError) throw new StoreError(reason, { cause });
      const decision: Decision = { ...this.decision, allowed: false, code: "error", reason, cause };
      announce(this.#call, decision);
      throw new DeniedError(decision);
    }
  }

  #itemsOf(result: unknown): readonly unknown[] {
    const items = decodeItems(result, this.#call.signature?.options.result);
    if (Array.isArray(items)) return items;
    throw new ConfigError(
      `tools.${this.#call.tool}: each takes a list. Give a result function that returns one.`,
    );
  }

  #end(kind: "done" | "failed"): Promise<void> | undefined {
    const entry = this.#entry;
    if (!entry) return undefined;
    this.#entry = undefined;
    const { tool, needs, fields, actor, signature } = this.#call;
    const { history, journal } = actor.engine;
    const call = entry.position;
    const retriable = kind === "failed" ? this.#outcome.pause : undefined;
    if (!retriable && !history.rulebook.concerns(kind, tool, needs)) {
      const { principal, thread } = actor.caller;
      journal.defer(principal, thread, (transaction) =>
        history.pass(transaction, transaction.append({ kind, tool, call }), entry),
      );
      return undefined;
    }
    const data = () => this.#items ?? decodeResult(this.#result, signature?.options.result);
    const result = kind === "done" ? history.rulebook.results.of(tool, data) : undefined;
    return this.#record((transaction) => {
      // A framework's retry comes under the same pause, and is a call of its own.
      if (retriable) pausesOf(transaction).set(retriable, undefined);
      const seen = history.observe(transaction, { kind, name: tool, needs, fields, result, call });
      history.record(transaction, seen, transaction.append({ kind, tool, call, result }), entry);
    });
  }

  /** The tool has run, so its result must not be lost along with an entry. Rules then hold the outcome in doubt. */
  #record(work: (transaction: Transaction) => void): Promise<void> {
    const { engine, caller } = this.#call.actor;
    return engine.write(caller.principal, caller.thread, work).catch(() => {});
  }
}

function whole(result: unknown): Shown {
  return { value: result, withheld: 0, forModel: result };
}
