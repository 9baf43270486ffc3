import { ConfigError, StoreError } from "../errors.ts";
import { canonicalJson } from "../json.ts";
import type { Call } from "./call.ts";
import type { Outcome } from "./decide.ts";
import { type Decision, DeniedError } from "./decision.ts";
import { admitItems } from "./items.ts";
import { withheldNotice } from "./reason.ts";
import { pausesOf } from "./request.ts";
import { decodeResult, encodeItems, isFailure, withNotice } from "./result.ts";
import type { NeedSource } from "./signature.ts";

/** What may be shown of a result. */
export interface Shown {
  /** The result, less the items that were not admitted. */
  readonly value: unknown;
  readonly withheld: number;
  /** `value`, and a notice if anything was withheld. */
  readonly forModel: unknown;
}

/** A call that may run. Pass what it gives through `show`, then report `done` or `failed`. Neither of those throws. */
export class Admission {
  readonly decision: Decision;
  readonly #call: Call;
  readonly #outcome: Outcome;
  /** A stream may repeat its items, and showing one again admits nothing new. */
  readonly #admitted: unknown[] = [];
  #failed = false;
  #ended = false;

  constructor(call: Call, outcome: Outcome) {
    this.decision = outcome.decision;
    this.#call = call;
    this.#outcome = outcome;
  }

  /** Whether `show` can change a result. */
  get filters(): boolean {
    return this.#call.signature?.each !== undefined;
  }

  /** Call it for the result, or for each part of a streamed one. If it throws, nothing may be shown. */
  show(result: unknown): Shown | Promise<Shown> {
    const each = this.#call.signature?.each;
    this.#failed = isFailure(result);
    if (each && !this.#failed && result !== undefined && result !== null) return this.#filter(result, each);
    return { value: result, withheld: 0, forModel: result };
  }

  done(): Promise<void> | undefined {
    return this.#end(this.#failed ? "failed" : "done");
  }

  failed(): Promise<void> | undefined {
    return this.#end("failed");
  }

  async #filter(result: unknown, each: NeedSource): Promise<Shown> {
    try {
      const items = this.#itemsOf(result);
      const known = new Set(this.#admitted.map(canonicalJson));
      const isNew = items.map((item) => !known.size || !known.has(canonicalJson(item)));
      const fresh = items.filter((_, at) => isNew[at]);
      const verdicts = (await admitItems(this.#call, fresh, each)).values();
      const kept = items.filter((_, at) => !isNew[at] || verdicts.next().value?.allowed);
      for (const item of kept) this.#admitted.push(item);
      const withheld = items.length - kept.length;
      const value = encodeItems(kept, result);
      return { value, withheld, forModel: withheld ? withNotice(value, withheldNotice(withheld)) : value };
    } catch (cause) {
      if (this.#call.actor.engine.mode === "shadow") return { value: result, withheld: 0, forModel: result };
      const reason = `${this.#call.tool} ran, but its result is withheld because it could not be checked.`;
      if (cause instanceof StoreError) throw new StoreError(reason, { cause });
      throw new DeniedError({ ...this.decision, allowed: false, code: "error", reason, cause });
    }
  }

  #itemsOf(result: unknown): readonly unknown[] {
    const items = decodeResult(result, this.#call.signature?.options.result);
    if (Array.isArray(items)) return items;
    throw new ConfigError(
      `tools.${this.#call.tool}: each takes a list. Give a result function that returns one.`,
    );
  }

  #end(kind: "done" | "failed"): Promise<void> | undefined {
    const { position, pause } = this.#outcome;
    if (this.#ended || position === undefined) return undefined;
    this.#ended = true;
    const { tool, actor } = this.#call;
    const { principal, thread } = actor.caller;
    const body = { kind, tool, call: position };
    if (kind === "done" || !pause) return void actor.engine.journal.note(principal, thread, body);
    const written = actor.engine.journal.write(principal, thread, (transaction) => {
      // A framework's retry comes under the same pause, and is a call of its own.
      pausesOf(transaction).set(pause, undefined);
      transaction.append({ ...body });
    });
    // The tool has run, so its result must not be lost along with this entry.
    return written.catch(() => {});
  }
}
