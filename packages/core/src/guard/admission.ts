import { type Decision, DeniedError } from "../decision/decision.ts";
import { withheldNotice } from "../decision/reason.ts";
import { ConfigError, StoreError } from "../errors.ts";
import type { CallEntry } from "../journal/entry.ts";
import type { Transaction } from "../journal/transaction.ts";
import { canonicalJson } from "../json.ts";
import type { Call } from "../signatures/call.ts";
import type { NeedSource } from "../signatures/needs.ts";
import {
  decodeItems,
  decodeResult,
  encodeItems,
  isFailure,
  mayHoldItems,
  withNotice,
} from "../signatures/result.ts";
import { pausesOf } from "../state/requests.ts";
import type { Decided } from "./apply.ts";
import type { Attempt } from "./attempt.ts";
import { announce } from "./decide-call.ts";
import { admitItems } from "./items.ts";
import { transact } from "./loop.ts";
import { recordLater } from "./outcomes.ts";
import { suspendTool } from "./suspension.ts";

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

/** A call that may run. Use `run` or `stream`, or else pass what it gives through `show` and say how it ended. */
export class Admission {
  readonly decision: Decision;
  readonly #call: Call;
  readonly #attempt: Attempt;
  readonly #decided: Decided;
  /** Absent once the call has ended, or if shadow mode let it run unrecorded. */
  #entry: CallEntry | undefined;
  #result: unknown;
  #isFailure = false;
  /** A stream may repeat its items, and showing one again admits nothing new. */
  #items: unknown[] | undefined;

  constructor(attempt: Attempt, decided: Decided) {
    this.decision = decided.decision;
    this.#call = attempt.call;
    this.#attempt = attempt;
    this.#decided = decided;
    this.#entry = decided.entry;
  }

  /** Runs the tool, and gives what may be shown of its result. */
  async run(execute: () => unknown): Promise<Shown> {
    let result: unknown;
    try {
      this.#attempt.options.signal?.throwIfAborted();
      result = await execute();
    } catch (error) {
      await this.failed();
      throw error;
    }
    try {
      const shown = this.show(result);
      return shown instanceof Promise ? await shown : shown;
    } finally {
      const recorded = this.done();
      if (recorded !== undefined) await recorded;
    }
  }

  /** Runs a tool that streams, and gives what may be shown of each part. One that is not read to its end has failed. */
  async *stream(execute: () => AsyncIterable<unknown> | Iterable<unknown>): AsyncGenerator<Shown> {
    try {
      this.#attempt.options.signal?.throwIfAborted();
      for await (const part of execute()) yield this.show(part);
      await this.done();
    } finally {
      await this.failed();
    }
  }

  /** Whether `show` admits a result item by item. */
  get hasItems(): boolean {
    return this.#call.signature?.each !== undefined;
  }

  /** Whether `show` can change a result. */
  get filters(): boolean {
    return this.hasItems && !this.#decided.shadow;
  }

  /** Call it for the result, or for each part of a streamed one. If it throws, nothing may be shown. */
  show(result: unknown): Shown | Promise<Shown> {
    const each = this.#call.signature?.each;
    this.#result = result;
    this.#isFailure = isFailure(result);
    if (each && mayHoldItems(result, this.#call.signature?.options.result)) return this.#filter(result, each);
    return whole(result);
  }

  /** Only the first of `done`, `failed` and `paused` counts, and none of them throws. */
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
    const { payment } = this.#decided;
    if (entry && payment)
      await this.#record(entry, (transaction) => suspendTool(transaction, this.#attempt, entry, payment));
  }

  async #filter(result: unknown, each: NeedSource): Promise<Shown> {
    this.#items ??= [];
    try {
      const items = this.#itemsOf(result);
      const known = Map.groupBy(this.#items, canonicalJson);
      const isNew = items.map((item) => !known.size || known.get(canonicalJson(item))?.pop() === undefined);
      const fresh = items.filter((_, at) => isNew[at]);
      const verdicts = (await admitItems(this.#attempt, fresh, each)).values();
      const isKept = isNew.map((each) => !each || verdicts.next().value?.allowed);
      const kept = items.filter((_, at) => isKept[at]);
      for (const [at, item] of items.entries()) if (isNew[at] && isKept[at]) this.#items.push(item);
      const withheld = items.length - kept.length;
      if (this.#decided.shadow && !withheld) return whole(result);
      const value = encodeItems(kept, result);
      const notice = withheld ? withheldNotice(withheld) : undefined;
      return notice ? { value, withheld, notice, forModel: withNotice(value, notice) } : whole(value);
    } catch (cause) {
      if (this.#decided.shadow) return whole(result);
      const reason = `${this.#call.tool} ran, but its result is withheld because it could not be checked.`;
      if (cause instanceof StoreError) throw new StoreError(reason, { cause });
      const decision: Decision = { ...this.decision, allowed: false, code: "error", reason, cause };
      announce(this.#attempt, decision);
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
    const { tool, needs, fields, signature } = this.#call;
    const { actor, options } = this.#attempt;
    const { history, journal } = actor.engine;
    const call = entry.position;
    const retriable = kind === "failed" && this.#decided.wasPaused ? options.pause : undefined;
    if (!retriable && !history.rulebook.concerns(kind, tool, needs)) {
      const { principal, thread } = actor.caller;
      const pass = (transaction: Transaction) =>
        history.pass(transaction, transaction.append({ kind, tool, call }), entry);
      return void journal.defer(principal, thread, pass, () => recordLater(this.#attempt, entry, pass));
    }
    const data = () => this.#items ?? decodeResult(this.#result, signature?.options.result);
    const result = kind === "done" ? history.rulebook.results.of(tool, data) : undefined;
    return this.#record(entry, (transaction) => {
      // A framework's retry comes under the same pause, and is a call of its own.
      if (retriable) pausesOf(transaction).set(this.#call.keyUnder(retriable), undefined);
      const seen = history.observe(transaction, { kind, name: tool, needs, fields, result, call });
      history.record(transaction, seen, transaction.append({ kind, tool, call, result }), entry);
    });
  }

  /** The tool has run, so its result must not be lost along with an entry. Rules hold the outcome in doubt meanwhile. */
  #record(entry: CallEntry, work: (transaction: Transaction) => void): Promise<void> {
    const { actor, place } = this.#attempt;
    return transact(actor.engine, place, "write", work).catch(() => recordLater(this.#attempt, entry, work));
  }
}

function whole(result: unknown): Shown {
  return { value: result, withheld: 0, forModel: result };
}
