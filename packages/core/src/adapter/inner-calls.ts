// A tool such as a browser learns what a call needs only while it runs, and by then no framework can pause. So it stops,
// and leaves the inner call here. When the model makes the outer call again, the adapter pauses for the inner one.
import { type Decision, DeniedError } from "../decision/decision.ts";
import { NEXT } from "../decision/reason.ts";
import { Thread } from "../guard/thread.ts";
import { digestOf } from "../json.ts";
import type { ConversationOptions, ToolCall } from "./conversation.ts";

const MOST = 50;
const REPEAT = "Make the same call again now, and the user will be asked.";

/** A tool call that an adapter has seen, and could have paused. */
export class OuterCall {
  readonly tool: string;
  readonly thread: Thread;
  /** Those of the adapter, so that inner calls know the person's words. */
  options: ConversationOptions = {};
  #left: { readonly call: ToolCall; readonly isCurrent: () => boolean } | undefined;

  constructor(tool: string, thread: Thread) {
    this.tool = tool;
    this.thread = thread;
  }

  /** The inner call that its last run has left, unless that is out of date. */
  get inner(): ToolCall | undefined {
    return this.#left?.isCurrent() ? this.#left.call : undefined;
  }

  /** Throws `DeniedError`, and leaves the call to be put to the person in the chat, if it is theirs to answer. */
  async leave(call: ToolCall, isCurrent: () => boolean): Promise<void> {
    const decision = await this.thread.check(call.tool, call.args, { ...this.options, ...call });
    if (decision.allowed || !decision.reason.endsWith(NEXT.wouldAsk) || !this.#isForChat(decision)) return;
    if (!this.inner) this.#left = { call, isCurrent };
    throw new DeniedError({ ...decision, reason: decision.reason.slice(0, -NEXT.wouldAsk.length) + REPEAT });
  }

  forget(): void {
    this.#left = undefined;
  }

  #isForChat({ needs, missing, rules }: Decision): boolean {
    const { engine, caller } = Thread.actorOf(this.thread);
    return engine.mayApprove(caller, rules.length ? needs : missing);
  }
}

const open = new WeakMap<object, Map<string, OuterCalls>>();

/** The recent tool calls of one thread in this process, for as long as a tool that has inner calls wants them. */
export class OuterCalls implements Disposable {
  readonly #thread: Thread;
  #recent: { readonly digest: string; readonly call: OuterCall }[] = [];

  constructor(thread: Thread) {
    this.#thread = thread;
    const threads = open.get(thread.catalog) ?? new Map<string, OuterCalls>();
    open.set(thread.catalog, threads.set(keyOf(thread), this));
  }

  /** For an adapter: notes a call that it could pause. */
  static note(
    thread: Thread,
    { tool, args, pause }: ToolCall,
    options: ConversationOptions,
  ): OuterCall | undefined {
    const calls = open.get(thread.catalog)?.get(keyOf(thread));
    const digest = calls && pause !== undefined && options.chat !== false && digestOfArguments(args);
    if (!calls || !digest) return undefined;
    const known = calls.#recent.find((each) => each.digest === digest && each.call.tool === tool);
    const noted = known ?? { digest, call: new OuterCall(tool, calls.#thread) };
    calls.#recent = [...calls.#recent.filter((each) => each !== known).slice(-MOST), noted];
    noted.call.options = options;
    return noted.call;
  }

  /** For the tool: the call that it is running. A client may have put a prefix before its name. */
  find(name: string, args: unknown): OuterCall | undefined {
    const digest = digestOfArguments(args);
    return this.#recent.findLast((each) => each.digest === digest && each.call.tool.endsWith(name))?.call;
  }

  [Symbol.dispose](): void {
    const threads = open.get(this.#thread.catalog);
    if (threads?.get(keyOf(this.#thread)) === this) threads.delete(keyOf(this.#thread));
  }
}

function keyOf({ principal, id }: Thread): string {
  return JSON.stringify([principal, id]);
}

function digestOfArguments(args: unknown): string | undefined {
  try {
    return digestOf(args ?? {});
  } catch {
    // They are circular, so they came from no model.
    return undefined;
  }
}
