import { ConfigError, type Guard } from "@ac4a/core";
import { parseCallbackConfigArg } from "@langchain/core/callbacks/manager";
import { patchConfig, Runnable, type RunnableToolLike } from "@langchain/core/runnables";
import {
  type ClientTool,
  DynamicStructuredTool,
  DynamicTool,
  isRunnableToolLike,
  StructuredTool,
  type StructuredToolInterface,
  Tool,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import { type Body, Execution } from "./execution.ts";
import { type PermissionOptions, readSettings, type Settings } from "./scope.ts";

/** A tool keeps its type, unless it is a runnable's `asTool()`, which becomes a plain tool. */
export type Guarded<T> =
  T extends RunnableToolLike<infer Schema, infer Output>
    ? T extends StructuredTool
      ? T
      : StructuredToolInterface<Schema, unknown, Output>
    : T;

/**
 * Guarded copies of tools, for a graph of your own. `createAgent` takes `permissionMiddleware` instead.
 *
 * @example
 * graph.addNode("tools", new ToolNode(guardTools(guard, tools)));
 */
export function guardTools<const Tools extends readonly ClientTool[]>(
  guard: Guard,
  tools: Tools,
  options: PermissionOptions = {},
): { -readonly [At in keyof Tools]: Guarded<Tools[At]> } {
  const settings = readSettings(guard, options);
  if (!Array.isArray(tools)) throw new ConfigError("guardTools: expected a list of tools.");
  return tools.map((tool, at) => {
    if (Runnable.isRunnable(tool)) return guardTool(tool, settings);
    throw new ConfigError(`guardTools: tools[${at}] does not run here, so it cannot be guarded.`);
  }) as { -readonly [At in keyof Tools]: Guarded<Tools[At]> };
}

const origins = new WeakMap<object, { tool: ClientTool; settings: Settings }>();

/** These parse the arguments and hand them to `_call`, which is where we check. */
const STANDARD_CALLS = new Set<unknown>(
  [StructuredTool, Tool, DynamicTool, DynamicStructuredTool].map(({ prototype }) => prototype.call),
);

export function guardTool(tool: ClientTool, settings: Settings): StructuredTool {
  const origin = origins.get(tool);
  if (origin?.settings.guard === settings.guard) {
    // Guarded twice, a call would be counted twice.
    const delegations = [...new Set([...settings.delegations, ...origin.settings.delegations])];
    const principal = settings.principal ?? origin.settings.principal;
    return guardTool(origin.tool, { ...settings, principal, delegations });
  }
  const shell = isStandard(tool) ? tool : shellOf(tool);
  const func = misuseOf(tool.name);
  const guarded = override(shell, {
    func,
    _call: func,
    async call(input: unknown, given: ToolRunnableConfig | undefined, tags?: string[]) {
      const config: ToolRunnableConfig = parseCallbackConfigArg(given);
      const body = shell === tool ? bodyOf(shell) : invoker(tool, input);
      const execution = new Execution(settings, body, config);
      try {
        return await override(shell, { _call: execution.run.bind(execution) }).call(input, config, tags);
      } finally {
        execution.end();
      }
    },
  });
  origins.set(guarded, { tool, settings });
  return guarded;
}

/** A view of `target` with some members replaced. Unlike `Object.create`, it leaves getters their private fields. */
function override<T extends object>(target: T, members: Record<PropertyKey, unknown>): T {
  return new Proxy(target, {
    get: (_, key) => (Object.hasOwn(members, key) ? members[key] : target[key as keyof T]),
  });
}

function isStandard(tool: ClientTool): tool is StructuredTool {
  const { invoke, call } = tool as StructuredTool;
  return invoke === StructuredTool.prototype.invoke && STANDARD_CALLS.has(call);
}

function bodyOf(tool: StructuredTool): Body {
  return {
    name: tool.name,
    paired: tool.responseFormat === "content_and_artifact",
    run: (...args) => (tool as unknown as { _call: Body["run"] })._call(...args),
  };
}

/** A tool with an `invoke` or `call` of its own might never reach `_call`, so it runs inside a standard one. */
function shellOf(tool: ClientTool): StructuredTool {
  const { name, description = "", schema, returnDirect, extras, metadata } = tool as StructuredTool;
  const func = misuseOf(name);
  return new DynamicStructuredTool({ name, description, schema, returnDirect, extras, metadata, func });
}

/** Stands in for the ways into a tool's code that pass by the check. */
function misuseOf(name: string): () => Promise<never> {
  return () => Promise.reject(new ConfigError(`${name} is guarded, so it runs only through invoke.`));
}

function invoker(tool: ClientTool, input: unknown): Body {
  return {
    name: tool.name,
    paired: false,
    run(parsed, manager, config) {
      // `asTool()` parses only a tool call. Any other tool parses what it gets, and must not transform twice.
      const given = isRunnableToolLike(tool) ? parsed : (config.toolCall ?? input);
      return (tool as Runnable).invoke(given, patchConfig(config, { callbacks: manager?.getChild() }));
    },
  };
}
