import { ConfigError, type Guard } from "@ac4a/core";
import { patchConfig, type Runnable } from "@langchain/core/runnables";
import {
  type ClientTool,
  DynamicStructuredTool,
  isRunnableToolLike,
  StructuredTool,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import type { Binding, Settings } from "./binding.ts";
import { type Body, Execution } from "./execution.ts";
import { override } from "./override.ts";

const checkedBy = new WeakMap<object, readonly Guard[]>();
const shells = new WeakMap<object, ClientTool>();

/** The guards that will decide on a call of this view of a tool. */
export function guardsOf(tool: object): readonly Guard[] {
  return checkedBy.get(tool) ?? [];
}

/** Calls a tool with the guard between the parsing of its arguments and its code, which is `_call`. */
export async function callChecked(
  tool: StructuredTool,
  owner: Settings | Binding,
  input: unknown,
  config: ToolRunnableConfig,
  tags?: string[],
  start: StructuredTool["call"] = StructuredTool.prototype.call,
) {
  const guards = guardsOf(tool);
  const body: Body = {
    tool: shells.get(tool) ?? tool,
    paired: tool.responseFormat === "content_and_artifact",
    run: (...args) => (tool as unknown as { _call: Body["run"] })._call(...args),
  };
  const execution = new Execution(owner, body, config, !guards.length);
  const view = override(tool, { _call: execution.run.bind(execution), func: misuseOf(tool.name) });
  checkedBy.set(view, [...guards, owner.guard]);
  try {
    return await start.call(view, input as never, config, tags);
  } finally {
    execution.end();
  }
}

/** A tool with an `invoke` or `call` of its own might never reach `_call`, so it runs inside a standard one. */
export function shellOf(tool: ClientTool, func: Body["run"]): StructuredTool {
  const { name, description = "", schema, returnDirect, extras, metadata } = tool as StructuredTool;
  const fields = { name, description, schema, returnDirect, extras, metadata, func: func as never };
  const shell = new DynamicStructuredTool(fields);
  shells.set(shell, tool);
  return shell;
}

export function invoker(tool: ClientTool, input: unknown): Body["run"] {
  return (parsed, manager, config) => {
    // `asTool()` parses only a tool call. Any other tool parses what it gets, and must not transform twice.
    const given = isRunnableToolLike(tool) ? parsed : (config.toolCall ?? input);
    return (tool as Runnable).invoke(given, patchConfig(config, { callbacks: manager?.getChild() }));
  };
}

/** Stands in for the ways into a tool's code that pass by the check. */
export function misuseOf(name: string): () => Promise<never> {
  return () => Promise.reject(new ConfigError(`${name} is guarded, so it runs only through invoke.`));
}
