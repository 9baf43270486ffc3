import { ConfigError, checkId, checkOptions, configure, unknownName } from "../errors.ts";
import { draw } from "../grants/draw.ts";
import { digestOf } from "../json.ts";
import type { Catalog } from "../resources/parse.ts";
import type { Permissions } from "../resources/permission.ts";
import { holesOf, widest } from "../resources/template.ts";
import { unlessAborted } from "./abort.ts";
import { Admission } from "./admission.ts";
import { applyAnswer } from "./answer.ts";
import { outside } from "./assessment.ts";
import { type Actor, Call, type CallOptions } from "./call.ts";
import { type Decision, DeniedError } from "./decision.ts";
import type { RuleStatus } from "./history.ts";
import { heldNear, purseOf } from "./holdings.ts";
import { admitItems, checkItems, type ItemVerdict } from "./items.ts";
import { recall, type TranscriptCall } from "./recall.ts";
import { requestsOf } from "./request.ts";
import { settle } from "./settle.ts";
import { type Callback, NeedSource, type ThreadContext, Tool } from "./signature.ts";

const NO_OPTIONS: CallOptions = {};
const OWN_STEPS = ["call", "done", "failed"] as const;

type EachItem<Item> = Permissions | Callback<Item, Permissions>;

/** How much of what a tool could do is granted. */
export type Reach = "all" | "some" | "none";

/** One conversation of a principal: the way in for every call. It holds no state, so make one wherever you need it. */
export class Thread {
  readonly #actor: Actor;

  constructor(actor: Actor) {
    this.#actor = actor;
  }

  /** For `@ac4a/core/lease`. */
  static actorOf(thread: Thread): Actor {
    return thread.#actor;
  }

  get principal(): string {
    return this.#actor.caller.principal;
  }

  get id(): string {
    return this.#actor.caller.thread;
  }

  get context(): ThreadContext {
    return this.#actor.caller.context;
  }

  /** The guard's apps. */
  get catalog(): Catalog {
    return this.#actor.engine.catalog;
  }

  /** The sub-agent's name, if this came from `delegate`. */
  get subAgent(): string | undefined {
    return this.#actor.delegate;
  }

  /** Runs `execute` if the call is permitted. Otherwise it throws `DeniedError`, or `StoreError` if it cannot tell. */
  async run<T>(
    tool: string,
    args: unknown,
    execute: () => T | PromiseLike<T>,
    options = NO_OPTIONS,
  ): Promise<T> {
    const admission = await this.admit(tool, args, options);
    let result: T;
    try {
      options.signal?.throwIfAborted();
      result = await execute();
    } catch (error) {
      await admission.failed();
      throw error;
    }
    try {
      const shown = admission.show(result);
      return (shown instanceof Promise ? await shown : shown).value as T;
    } finally {
      const recorded = admission.done();
      if (recorded !== undefined) await recorded;
    }
  }

  /** What `run` would decide now. It uses nothing up and records nothing. */
  async check(
    tool: string,
    args?: unknown,
    options: Pick<CallOptions, "needs" | "signature" | "pause" | "signal"> = NO_OPTIONS,
  ): Promise<Decision> {
    const checking = settle(new Call(this.#actor, tool, args, options), "check");
    return (await unlessAborted(checking, options.signal)).decision;
  }

  /** The first half of `run`, for a tool that streams or that an adapter runs itself. */
  async admit(tool: string, args: unknown, options = NO_OPTIONS): Promise<Admission> {
    const call = new Call(this.#actor, tool, args, options);
    const admitting = settle(call, "admit").then((outcome) => {
      if (!outcome.decision.allowed) throw new DeniedError(outcome.decision);
      return new Admission(call, outcome);
    });
    // A call that was being written when it was aborted never starts, so it ends as failed.
    return unlessAborted(admitting, options.signal, (late) => late.failed());
  }

  /** For a framework that asks before it runs: refuses, makes a request or takes a reply, but admits nothing. */
  async ask(tool: string, args: unknown, options = NO_OPTIONS): Promise<Decision> {
    const asking = settle(new Call(this.#actor, tool, args, options), "ask");
    return (await unlessAborted(asking, options.signal)).decision;
  }

  /** Answers no to whatever is asked under this pause, for a framework that will not resume the call. */
  async decline(pause: string): Promise<void> {
    const { engine } = this.#actor;
    const pauseId = digestOf(pause);
    await engine.write(this.principal, this.id, (transaction) => {
      const requests = requestsOf(transaction);
      for (const row of [...requests.values()]) {
        if (row.thread !== this.id || row.pauseId !== pauseId) continue;
        applyAnswer(engine, transaction, row, { word: "deny" });
      }
    });
  }

  /** Admits the showing of items that came from no tool, such as those of a page. `source` names it in the journal. */
  admitItems<Item>(source: string, items: readonly Item[], each: EachItem<Item>): Promise<ItemVerdict[]> {
    return this.#withItems(admitItems, source, items, each);
  }

  /** What `admitItems` would decide of each item on its own. It uses nothing up and records nothing. */
  checkItems<Item>(source: string, items: readonly Item[], each: EachItem<Item>): Promise<ItemVerdict[]> {
    return this.#withItems(checkItems, source, items, each);
  }

  async #withItems<Item>(
    decide: typeof admitItems,
    source: string,
    items: readonly Item[],
    each: EachItem<Item>,
  ) {
    const call = new Call(this.#actor, source, undefined, { needs: [] });
    await call.prepare();
    return decide(call, items, new NeedSource(this.catalog, each as Permissions));
  }

  /** Adds an event that the policy declares to the history. */
  async emit(name: string, fields: object = {}): Promise<void> {
    const { engine } = this.#actor;
    const { history } = engine;
    const { events } = history.rulebook.policy;
    const declared = events.get(name);
    if (!declared) throw new ConfigError(`emit: ${unknownName("event", String(name), events.keys())}`);
    checkOptions(`emit(${name})`, fields, [...declared.keys()]);
    const kept = history.rulebook.events.of(name, () => fields);
    await engine.write(this.principal, this.id, (transaction) => {
      const seen = history.observe(transaction, { kind: "event", name, needs: [], fields: kept });
      history.record(transaction, seen, transaction.append({ kind: "event", name, fields: kept }));
    });
  }

  /** A client can resend a transcript under a new thread id. Its results then count against this thread's rules. */
  async recall(transcript: readonly TranscriptCall[]): Promise<void> {
    try {
      await recall(this.#actor, transcript);
    } catch (error) {
      if (this.#actor.engine.onlyMode !== "shadow") throw error;
    }
  }

  /** How each rule stands in this thread. */
  rules(): Promise<RuleStatus[]> {
    const { engine } = this.#actor;
    return engine.read(this.principal, this.id, (transaction) => engine.history.status(transaction));
  }

  /** A sub-agent's view of this thread: it holds what this one holds, now and later, within `permissions`. */
  delegate(name: string, permissions: Permissions): Thread {
    const { engine, caller, delegate, bounds } = this.#actor;
    const bound = configure(`delegate(${checkId("sub-agent's name", name)})`, () =>
      engine.lists.index(permissions),
    );
    return new Thread({
      engine,
      caller,
      delegate: delegate ? `${delegate}/${name}` : name,
      bounds: [...bounds, bound],
    });
  }

  /**
   * `all`: every call of the tool is permitted and needs no record, so it may run where the guard cannot see it.
   * `none`: no grant that is held could allow any call of it.
   */
  async reach(tools: readonly string[]): Promise<Reach[]> {
    const { engine, caller, bounds } = this.#actor;
    const computed = await engine.computedGrants(caller);
    return engine.journal.read(this.principal, this.id, (transaction) => {
      const purse = purseOf(transaction, computed);
      const mode = engine.modeOf(transaction);
      return tools.map((tool): Reach => {
        const signature = engine.tools.get(tool);
        if (mode === "shadow") return "all";
        if (!signature) return "none";
        const templates = signature.needs ? signature.needs.templates : [Tool.use.Name(tool)];
        if (!templates) return "some";
        const needs = templates.map(widest);
        const granted = !draw(needs, { free: purse.free, counted: [] }).missing.length;
        const watched = OWN_STEPS.some((kind) => engine.history.rulebook.concerns(kind, tool, needs));
        const plain = !watched && !signature.each && !signature.needs?.splits;
        if (granted && plain && bounds.every((bound) => !outside(bound, needs).length)) return "all";
        const required = templates.filter((template) => !holesOf(template).some((hole) => hole.optional));
        const possible = required.every((template) => !heldNear(purse, widest(template)).next().done);
        return possible || mode === "yolo" ? "some" : "none";
      });
    });
  }
}
