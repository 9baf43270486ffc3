import { ConfigError } from "@ac4a/core";
import type { CallbackHandlerMethods } from "@langchain/core/callbacks/base";
import { type Callbacks, ensureHandler } from "@langchain/core/callbacks/manager";
import type { RunnableConfig } from "@langchain/core/runnables";
import { getConfig } from "@langchain/langgraph";

export const PUT_LAST = "Put permissionMiddleware after every middleware that supplies or replaces a tool.";

type ToolStart = Parameters<NonNullable<CallbackHandlerMethods["handleToolStart"]>>;

const alarms = new WeakMap<RunnableConfig, SwapAlarm>();

/**
 * Stops a tool that a later middleware has put in the guarded one's place. Middleware cannot see what follows it,
 * but every tool announces its start to the node's callbacks, and does not start if one of them throws.
 */
export class SwapAlarm {
  readonly name = "ac4a";
  readonly raiseError = true;
  readonly awaitHandlers = true;
  readonly #node: RunnableConfig;
  readonly #usual: Callbacks | undefined;
  readonly #alarmed: Callbacks;
  /** The calls that are on their way from our middleware to their tool. */
  readonly #watched = new Set<{ readonly id?: string }>();

  /** The alarm of the node that is running. */
  static current(): SwapAlarm {
    const node = getConfig();
    let alarm = alarms.get(node);
    if (!alarm) {
      alarm = new SwapAlarm(node);
      alarms.set(node, alarm);
    }
    return alarm;
  }

  private constructor(node: RunnableConfig) {
    const { callbacks = [] } = node;
    this.#node = node;
    this.#usual = node.callbacks;
    this.#alarmed = Array.isArray(callbacks)
      ? [...callbacks, this]
      : callbacks.copy([ensureHandler(this)], false);
  }

  watch(call: { readonly id?: string }): void {
    this.#watched.add(call);
    this.#node.callbacks = this.#alarmed;
  }

  /** Takes the alarm out of `config` too, since any callback makes a tool much slower. */
  release(call: { readonly id?: string }, config?: RunnableConfig): void {
    this.#watched.delete(call);
    if (!this.#watched.size) this.#node.callbacks = this.#usual;
    if (config?.callbacks === this.#alarmed) config.callbacks = this.#usual;
  }

  handleToolStart(...[, , , , , , , callId]: ToolStart): void {
    if ([...this.#watched].some(({ id }) => id === callId)) {
      throw new ConfigError(`Another middleware replaced a guarded tool, so it did not run. ${PUT_LAST}`);
    }
  }
}
