import { ConfigError, checkOptions, type Thread } from "@ac4a/core";
import type {
  ModelMessage,
  PrepareStepFunction,
  PrepareStepResult,
  Tool,
  ToolApprovalConfiguration,
  ToolSet,
} from "ai";
import { approve } from "./approval.ts";
import { Conversation } from "./conversation.ts";
import { guardTool } from "./guard-tool.ts";
import type { ApprovalEvent, Context } from "./own-approval.ts";
import { explainRefusals, userTexts } from "./transcript.ts";

type Names<Tools> = ReadonlyArray<keyof Tools & string>;

export interface PermissionSettings<Tools extends ToolSet, RuntimeContext extends Context = Context> {
  readonly tools: Tools;
  /** Your own approvals. They, each tool's `needsApproval` and the guard all have a say, and the strictest wins. */
  readonly toolApproval?: ToolApprovalConfiguration<NoInfer<Tools>, RuntimeContext>;
  readonly prepareStep?: PrepareStepFunction<NoInfer<Tools>, RuntimeContext>;
  readonly activeTools?: Names<NoInfer<Tools>>;
  /** Keeps from the model the tools that no grant it holds could allow. Default false. */
  readonly hideUngranted?: boolean;
  /** Whether a person is chatting with this run, so that it can pause for them. Default true, but false for a delegate. */
  readonly chat?: boolean;
  /** The person's own words, for `infer` mode. Default: the text of the user messages, if `chat` holds. */
  readonly words?: () => readonly string[];
}

export interface GuardedSettings<Tools extends ToolSet, RuntimeContext extends Context = Context> {
  readonly tools: Tools;
  readonly toolApproval: ToolApprovalConfiguration<Tools, RuntimeContext>;
  /** Its result claims no runtime context, so that the run infers that from its own settings. */
  readonly prepareStep: (
    step: Parameters<PrepareStepFunction<Tools, RuntimeContext>>[0],
  ) => Promise<Omit<NonNullable<PrepareStepResult<Tools>>, "runtimeContext">>;
  readonly activeTools?: Names<Tools>;
}

const SETTINGS = ["tools", "toolApproval", "prepareStep", "activeTools", "hideUngranted", "chat", "words"];

/**
 * Settings for `generateText`, `streamText` or `ToolLoopAgent` that put every tool call to the thread.
 *
 * @example
 * await generateText({ model, prompt, ...withPermissions(guard.thread("ann", "trip-1"), { tools }) });
 */
export function withPermissions<Tools extends ToolSet, RuntimeContext extends Context = Context>(
  thread: Thread,
  settings: PermissionSettings<Tools, RuntimeContext>,
): GuardedSettings<Tools, RuntimeContext> {
  check(thread, settings);
  return guardSettings(
    thread,
    settings as unknown as PermissionSettings<ToolSet>,
  ) as unknown as GuardedSettings<Tools, RuntimeContext>;
}

function guardSettings(thread: Thread, settings: PermissionSettings<ToolSet>): GuardedSettings<ToolSet> {
  const { toolApproval, hideUngranted, chat = thread.subAgent === undefined } = settings;
  // Not a step's messages: `prepareStep` and tool callers add user messages that no person wrote.
  let given: readonly ModelMessage[] = [];
  const words = settings.words ?? (() => (chat ? userTexts(given) : []));
  const conversation = new Conversation(thread, words);
  const approval = { toolApproval, pause: chat };

  const entries = Object.entries(settings.tools as Record<string, Tool>);
  const names = settings.activeTools ?? entries.map(([name]) => name);
  const unguarded = new Set(entries.filter(([, tool]) => runsElsewhere(tool)).map(([name]) => name));

  async function offered(active: readonly string[]): Promise<string[]> {
    const reach = await thread.reach(active).catch(() => []);
    return active.filter((name, at) =>
      unguarded.has(name) ? reach[at] === "all" : !hideUngranted || reach[at] !== "none",
    );
  }

  const prepareStep: GuardedSettings<ToolSet>["prepareStep"] = async (step) => {
    const limits = hideUngranted || unguarded.size > 0;
    if (step.stepNumber > 0 && !limits && !settings.prepareStep) return {};
    given = step.initialMessages;
    // If this fails it is tried again before each call, which is refused until it works.
    await conversation.catchUp(step.messages)?.catch(() => {});
    const messages = step.stepNumber ? undefined : explainRefusals(step.messages);
    const prepared = await settings.prepareStep?.(messages ? { ...step, messages } : step);
    const activeTools = limits ? await offered(prepared?.activeTools ?? names) : prepared?.activeTools;
    return { ...prepared, messages: prepared?.messages ?? messages, activeTools };
  };

  return {
    tools: Object.fromEntries(entries.map(([name, tool]) => [name, guardTool(conversation, name, tool)])),
    toolApproval: (event) => approve(conversation, approval, event as ApprovalEvent),
    prepareStep,
    // Off until `prepareStep` finds them granted, so that a run which replaces it goes without them.
    ...((settings.activeTools || unguarded.size > 0) && {
      activeTools: names.filter((name) => !unguarded.has(name)),
    }),
  };
}

/** The provider or the client runs such a tool, where no call can be stopped. */
function runsElsewhere(tool: Tool): boolean {
  return !tool.execute || tool.isProviderExecuted === true;
}

function check(thread: Thread, settings: { readonly tools: unknown }): void {
  if (typeof thread?.admit !== "function") {
    throw new ConfigError("withPermissions takes a thread first: guard.thread(principal, id).");
  }
  checkOptions("withPermissions", settings, SETTINGS);
  if (!settings.tools) throw new ConfigError("withPermissions: give the tools, as { tools }.");
}
