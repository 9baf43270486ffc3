import type { CallbackHandlerMethods } from "@langchain/core/callbacks/base";
import { type Callbacks, ensureHandler } from "@langchain/core/callbacks/manager";

export const PUT_LAST = "Put permissionMiddleware after every middleware that supplies or replaces a tool.";

/** The callbacks with one more, whose error stops what was about to start. Runs inside that one do not inherit it. */
export function withAlarm(callbacks: Callbacks = [], methods: CallbackHandlerMethods): Callbacks {
  const alarm = Object.assign(ensureHandler(methods), { raiseError: true, awaitHandlers: true });
  return Array.isArray(callbacks) ? [...callbacks, alarm] : callbacks.copy([alarm], false);
}
