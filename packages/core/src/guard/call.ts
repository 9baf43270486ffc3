import { cut } from "../cut.ts";
import { quote, SpecError } from "../errors.ts";
import type { Holdings } from "../grants/grant-book.ts";
import type { RefusalCode } from "../journal/entry.ts";
import { canonicalJson, digestOf, isDeeperThan } from "../json.ts";
import { LIMITS } from "../limits.ts";
import type { Field } from "../policy/monitor/fields.ts";
import type { Permission } from "../resources/permission.ts";
import type { Engine } from "./engine.ts";
import type { Caller } from "./options.ts";
import type { Answer } from "./request.ts";
import { type Needs, ToolSignature, type Untyped } from "./signature.ts";

/** What came back from the person in the chat. None of it is trusted. */
export interface Reply {
  /** Anything that is not an answer leaves the request as it is. */
  readonly answer: Answer | undefined;
  /** The request that it is meant for, where the framework carries that. An answer to another does nothing. */
  readonly request?: string;
  /** The framework cannot pause this call again, so a further request goes to an operator. */
  readonly last?: boolean;
  /** The framework may have asked for reasons of its own, so a reply to no request is not a forgery. */
  readonly foreign?: boolean;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** Says that the framework can pause this call for the person in the chat. The same when the call resumes. */
  readonly pause?: string;
  readonly reply?: Reply;
  /** The person's own messages, for `infer` mode. */
  readonly words?: () => readonly string[];
  /** The framework's id for the call, so that `recall` knows its result. */
  readonly callId?: string;
  /** Either stands in for the tool's own signature, at an enforcement point that has its own mapping. */
  readonly needs?: Needs;
  readonly signature?: ToolSignature;
}

/** A thread, or a sub-agent in it. */
export interface Actor {
  readonly engine: Engine;
  readonly caller: Caller;
  readonly delegate: string | undefined;
  /** Each delegation on the way here. A need must lie within all of them. */
  readonly bounds: readonly Holdings[];
}

/** Why a call's needs are not known. */
export interface Failure {
  readonly code: RefusalCode;
  readonly message: string;
  readonly cause?: unknown;
}

const NONE: readonly Permission[] = [];

/** One attempt to use a tool, with all that the application's own code has to say about it. */
export class Call {
  readonly actor: Actor;
  readonly tool: string;
  readonly args: unknown;
  readonly options: CallOptions;
  readonly signature: ToolSignature | undefined;
  /** The arguments after `resolve`. */
  resolved: unknown;
  needs = NONE;
  /** What rules read of the arguments. */
  fields: Field | undefined;
  computed: Holdings | undefined;
  failure: Failure | undefined;
  /** What `infer` mode offers beyond the missing permissions. */
  proposal: readonly Permission[] | undefined;
  /** `onAsk` has heard of its request. */
  notified = false;
  #identity: { json: string; digest: string } | null | undefined;

  constructor(actor: Actor, tool: string, args: unknown, options: CallOptions) {
    this.actor = actor;
    const { catalog, tools } = actor.engine;
    const { needs, signature } = options;
    this.signature = signature ?? (needs ? new ToolSignature(catalog, tool, needs) : tools.get(tool));
    this.tool = cut(String(tool), LIMITS.idLength);
    this.args = this.resolved = args ?? {};
    this.options = options;
  }

  /** Works out the needs. It awaits only what is asynchronous, since most signatures are not. */
  async prepare(): Promise<void> {
    const { signature, actor } = this;
    const { context } = actor.caller;
    const read = () => actor.engine.history.rulebook.arguments.of(this.tool, () => this.resolved);
    this.fields = read();
    if (!signature) {
      this.failure = {
        code: "unknown-tool",
        message: `There is no tool named ${quote(this.tool)} in the guard's list of tools.`,
      };
      return;
    }
    try {
      let claimed: unknown;
      if (signature.input || signature.options.resolve) {
        ({ sure: this.resolved, claimed } = await signature.resolve(this.args, context));
        if (this.resolved !== this.args) this.fields = read();
      }
      const needs = signature.needsOf(this.tool, this.resolved, context);
      this.needs = needs instanceof Promise ? await needs : needs;
      if (claimed) this.needs = unite(this.needs, await signature.needsOf(this.tool, claimed, context));
    } catch (cause) {
      this.failure =
        cause instanceof SpecError ? { code: "invalid-arguments", message: cause.message } : faulty(cause);
      return;
    }
    try {
      const computed = actor.engine.computedGrants(actor.caller);
      this.computed = computed instanceof Promise ? await computed : computed;
    } catch (cause) {
      this.failure = faulty(cause);
    }
  }

  /** The arguments as a request holds them, and what binds an answer to them. Null if they are too much to show. */
  get identity(): { json: string; digest: string } | null {
    if (this.#identity === undefined) {
      this.#identity = null;
      try {
        const json = canonicalJson(this.args);
        const { caller, delegate } = this.actor;
        if (json.length <= LIMITS.requestArguments && !isDeeperThan(JSON.parse(json), LIMITS.requestDepth)) {
          this.#identity = { json, digest: digestOf([caller.thread, delegate, this.tool, json]) };
        }
      } catch {
        // Arguments that are circular, or nested without end, cannot be shown either.
      }
    }
    return this.#identity;
  }

  /** Names this call under the framework's pause. */
  get pauseKey(): string | undefined {
    const { pause } = this.options;
    return pause === undefined ? undefined : digestOf([pause, this.identity?.digest]);
  }

  /** Names the needs and what rules read. A look-up can change these while the arguments stay the same. */
  get shown(): string {
    return digestOf([this.needs, this.fields]);
  }

  /** A `show` that throws only costs the summary: the person still sees the arguments. */
  summary(): string | undefined {
    try {
      const summary = this.signature?.options.show?.(this.resolved as Untyped, this.actor.caller.context);
      return summary && cut(summary, 2_000);
    } catch {
      return undefined;
    }
  }
}

function faulty(cause: unknown): Failure {
  return { code: "error", message: "Its permissions could not be worked out.", cause };
}

function unite(needs: readonly Permission[], more: readonly Permission[]): Permission[] {
  const known = new Set(needs.map(String));
  return [...needs, ...more.filter((need) => !known.has(String(need)))];
}
