import { ConfigError } from "@ac4a/core";
import type { CallbackHandlerMethods } from "@langchain/core/callbacks/base";
import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { RunnableConfig } from "@langchain/core/runnables";
import { getConfig } from "@langchain/langgraph";
import { PUT_LAST, withAlarm } from "./alarm.ts";

type ToolStart = Parameters<NonNullable<CallbackHandlerMethods["handleToolStart"]>>;

const ALARM = Symbol("ac4a.alarm");

/** Cheaper than `queueMicrotask`, for which Node makes an async resource. */
const NOW = Promise.resolve();

type Node = RunnableConfig & { [ALARM]?: SwapAlarm; interrupt?: unknown };

function tripwire(read: (alarm: SwapAlarm) => unknown): PropertyDescriptor {
  return {
    enumerable: true,
    configurable: true,
    get(this: Required<Node>) {
      return read(this[ALARM]);
    },
  };
}

/** In the order in which a copy must read them. */
const TRIPWIRES = Object.entries({
  interrupt: tripwire((alarm) => alarm.readInterrupt()),
  callbacks: tripwire((alarm) => alarm.readCallbacks()),
  signal: tripwire((alarm) => alarm.readSignal()),
});

/**
 * Stops a tool that a later middleware has put in the guarded one's place, since middleware cannot see what follows it.
 * To start any tool, the agent reads its `invoke`, copies the node's config and then reads the signal once more, all in
 * one expression. That last read throws unless the `invoke` was ours. A tool that the middleware starts by itself
 * announces that to the node's callbacks.
 */
export class SwapAlarm {
  readonly #usual: Callbacks | undefined;
  readonly #signal: AbortSignal | undefined;
  readonly #interrupt: unknown;
  #alarmed: Callbacks | undefined;
  /** The calls that are on their way from our middleware to their tool. */
  readonly #watched = new Set<{ readonly id?: string }>();
  #isOursNext = false;
  /** How far a copy of the config has just got. */
  #copied: "callbacks" | "signal" | undefined;

  /** The alarm of the node that is running. */
  static current(): SwapAlarm {
    const node: Node = getConfig();
    return node[ALARM] ?? new SwapAlarm(node);
  }

  private constructor(node: Node) {
    this.#usual = node.callbacks;
    this.#signal = node.signal;
    this.#interrupt = node.interrupt;
    Object.defineProperty(node, ALARM, { value: this });
    for (const [key, tripwire] of TRIPWIRES) {
      delete node[key as keyof Node];
      Object.defineProperty(node, key, tripwire);
    }
  }

  watch(call: { readonly id?: string }): void {
    this.#watched.add(call);
  }

  release(call: { readonly id?: string }): void {
    this.#watched.delete(call);
    this.#isOursNext = false;
  }

  /** A view of a guarded tool with this `invoke`, which the agent may start. */
  exempt<Tool extends object>(tool: Tool, invoke: unknown): Tool {
    return new Proxy(tool, {
      get: (_, key) => {
        if (key !== "invoke") return tool[key as keyof Tool];
        this.#isOursNext = true;
        void NOW.then(() => {
          this.#isOursNext = false;
        });
        return invoke;
      },
    });
  }

  /** The agent also reads the signal to set up the node's next call, right after this. */
  readInterrupt(): unknown {
    this.#copied = undefined;
    return this.#interrupt;
  }

  /** Our own tool goes without the alarm, since any callback makes a tool much slower. */
  readCallbacks(): Callbacks | undefined {
    if (!this.#isArmed) return this.#usual;
    this.#copied = "callbacks";
    void NOW.then(() => {
      this.#copied = undefined;
    });
    this.#alarmed ??= withAlarm(this.#usual, {
      handleToolStart: (...[, , , , , , , callId]: ToolStart) => {
        if ([...this.#watched].some(({ id }) => id === callId)) throw swapped();
      },
    });
    return this.#alarmed;
  }

  readSignal(): AbortSignal | undefined {
    if (this.#copied === "signal" && this.#isArmed) throw swapped();
    this.#copied &&= "signal";
    return this.#signal;
  }

  get #isArmed(): boolean {
    return this.#watched.size > 0 && !this.#isOursNext;
  }
}

function swapped(): ConfigError {
  return new ConfigError(`Another middleware replaced a guarded tool, so it did not run. ${PUT_LAST}`);
}
