import { ConfigError, type Guard, type ThreadContext } from "@ac4a/core";
import type { ToolCall, ToolMessage } from "@langchain/core/messages";
import type { ClientTool, StructuredTool, ToolRunnableConfig } from "@langchain/core/tools";
import type { ZodV4ObjectLike } from "@langchain/core/utils/types";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { isJustAbandoned, refuseAbandoned, withEveryResult } from "./abandoned.ts";
import { PUT_LAST } from "./alarm.ts";
import { guardTool } from "./guarded-tool.ts";
import { refusingLateTools } from "./late-tools.ts";
import { isProviderTool, offeredTools } from "./offered-tools.ts";
import { errorMessage, isStop, refusalMessage } from "./refusal.ts";
import { type PermissionOptions, readSettings, type Scope, scopeOf } from "./scope.ts";
import { SwapAlarm } from "./swap-alarm.ts";
import { reportable } from "./tool-failure.ts";

export interface MiddlewareOptions extends PermissionOptions {
  /** Hides from the model the tools that no grant held could allow. Their calls are checked all the same. */
  readonly hideUngranted?: boolean;
}

type Context = Partial<ThreadContext> & { readonly principal?: string };

/** Only a type, which lets `invoke` take a principal. A real schema would strip the application's own fields. */
interface ContextSchema extends ZodV4ObjectLike {
  _zod: Pick<ZodV4ObjectLike["_zod"], "def"> & { input: Context; output: Context };
}

export type PermissionMiddleware = AgentMiddleware<
  undefined,
  ContextSchema,
  unknown,
  readonly [],
  readonly []
>;

/**
 * Checks every tool call of an agent. It adds no node to the graph and keeps nothing in its state.
 *
 * @example
 * const agent = createAgent({ model, tools, checkpointer, middleware: [permissionMiddleware(guard)] });
 * await agent.invoke(input, { context: { principal: "ann" }, configurable: { thread_id: "trip-1" } });
 */
export function permissionMiddleware(guard: Guard, options: MiddlewareOptions = {}): PermissionMiddleware {
  const settings = readSettings(guard, options, ["hideUngranted"]);
  const { hideUngranted = false } = options;
  const isShadow = guard.modes[0] === "shadow";
  const copies = new WeakMap<object, StructuredTool>();
  function copyOf(tool: ClientTool): StructuredTool {
    const guarded = guardTool(tool, settings);
    copies.set(tool, guarded);
    return guarded;
  }

  return createMiddleware({
    name: "PermissionMiddleware",

    async wrapModelCall(request, handler) {
      const scope = () => scopeOf(settings, request.runtime);
      const messages = withEveryResult(request.messages);
      if (messages !== request.messages && isJustAbandoned(messages, request.runtime))
        await refuseAbandoned(scope());
      const narrows = hideUngranted || request.tools.some(isProviderTool);
      const tools = narrows
        ? await offeredTools(scope().thread, request.tools, hideUngranted)
        : request.tools;
      const narrowed = { ...request, messages, tools };
      return isShadow ? handler(narrowed) : refusingLateTools(narrowed, handler);
    },

    async wrapToolCall(request, handler) {
      const { toolCall, tool } = request;
      const scope = scopeOf(settings, request.runtime);
      if (!tool) return (await refuseAbsent(scope, toolCall)) ?? handler(request);
      const guarded = copies.get(tool) ?? copyOf(tool as ClientTool);
      const alarm = SwapAlarm.current();
      let isOver = false;
      const invoke = async (call: ToolCall, config?: ToolRunnableConfig) => {
        alarm.release(toolCall);
        try {
          return await guarded.invoke(call, config);
        } catch (error) {
          throw error instanceof ConfigError || config?.signal?.aborted ? error : reportable(error, call);
        } finally {
          // A later middleware may try again.
          if (!isOver) alarm.watch(toolCall);
        }
      };
      alarm.watch(toolCall);
      try {
        return await handler({ ...request, tool: alarm.exempt(guarded, invoke) });
      } finally {
        isOver = true;
        alarm.release(toolCall);
      }
    },
  }) as unknown as PermissionMiddleware;
}

// A function has a name, which is all that LangChain and its types ask of a middleware. Listed as one, it would check nothing.
Object.defineProperty(permissionMiddleware, "wrapToolCall", {
  get() {
    throw new ConfigError("Call permissionMiddleware, as in middleware: [permissionMiddleware(guard)].");
  },
});

/** The agent has no such tool. A later middleware might supply one, whose parsed arguments we would never see. */
async function refuseAbsent({ guard, thread }: Scope, call: ToolCall): Promise<ToolMessage | undefined> {
  try {
    const shadow = guard.modes[0] === "shadow" || (await guard.mode(thread.principal)) === "shadow";
    if (shadow || (await thread.check(call.name, call.args)).code === "unknown-tool") {
      // For the journal: it throws the refusal or, in shadow mode, records what would have been.
      await thread.admit(call.name, call.args, { callId: call.id });
      return undefined;
    }
  } catch (error) {
    if (isStop(error)) return refusalMessage(call, error, false);
    throw error;
  }
  const content = `Error: this agent has no such tool, so the call did not run. (For the developer: ${PUT_LAST})`;
  return errorMessage(call, content, { code: "unknown-tool", ran: false });
}
