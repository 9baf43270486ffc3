import { ConfigError } from "@ac4a/core";
import { BaseCallbackHandler, type CallbackHandlerMethods } from "@langchain/core/callbacks/base";
import { CallbackManager } from "@langchain/core/callbacks/manager";
import { getConfig } from "@langchain/langgraph";

export const PUT_LAST = "Put permissionMiddleware after every middleware that supplies or replaces a tool.";

/**
 * Stops a tool that a later middleware has put in the guarded one's place. Middleware cannot see what follows it,
 * but every tool announces its start to the node's callbacks, and does not start if one of them throws.
 */
export class SwapAlarm extends BaseCallbackHandler {
  readonly name = "ac4a";
  override readonly raiseError = true;
  override readonly awaitHandlers = true;
  /** Off while the guarded tool runs. */
  armed = true;
  readonly #callId: string | undefined;

  constructor(callId: string | undefined) {
    super();
    this.#callId = callId;
    const config = getConfig();
    const { callbacks } = config;
    const manager = CallbackManager.configure(callbacks) ?? new CallbackManager();
    manager.addHandler(this, false);
    config.callbacks = manager;
  }

  override handleToolStart(
    ...args: Parameters<NonNullable<CallbackHandlerMethods["handleToolStart"]>>
  ): void {
    if (this.armed && args[7] === this.#callId) {
      throw new ConfigError(`Another middleware replaced a guarded tool, so it did not run. ${PUT_LAST}`);
    }
  }
}
