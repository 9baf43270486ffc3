import { ConfigError } from "@ac4a/core";
import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { CallbackManagerForToolRun, Callbacks } from "@langchain/core/callbacks/manager";
import { AIMessage } from "@langchain/core/messages";
import { around, type Binding } from "./binding.ts";
import { isBuiltIn, namesOf, type Offered } from "./offered-tools.ts";
import { override } from "./override.ts";

const ADVICE = "Give that agent permissionMiddleware, after every middleware that supplies a tool.";

/** Stops what would run where the guard cannot see it. Runs inherit callbacks, and one that throws ends its run. */
export class Backstop extends BaseCallbackHandler {
  readonly name = "ac4a";
  override raiseError = true;
  override awaitHandlers = true;
  readonly #binding: () => Binding;
  #hasSeenModel = false;

  constructor(binding: () => Binding) {
    super();
    this.#binding = binding;
  }

  /** A tool of a second copy of @langchain/core, say, does not start through the methods that we wrap. */
  override async handleToolStart(): Promise<void> {
    if (around().isCleared) return;
    const { guard, thread } = this.#binding();
    if ((await guard.mode(thread.principal)) === "shadow") return;
    throw new ConfigError(`A tool inside a guarded one could not be checked, so it did not run. ${ADVICE}`);
  }

  override async handleChatModelStart(
    ...[, , , , extra]: Parameters<NonNullable<BaseCallbackHandler["handleChatModelStart"]>>
  ): Promise<void> {
    this.#hasSeenModel = true;
    const sent = (extra?.invocation_params as { tools?: Offered[] } | undefined)?.tools ?? [];
    const { offered } = around();
    const names = sent
      .filter(isBuiltIn)
      .flatMap(namesOf)
      .filter((name) => !offered?.has(name));
    const reach = names.length ? await this.#binding().thread.reach(names) : [];
    const unchecked = names.filter((_, at) => reach[at] !== "all");
    if (!unchecked.length) return;
    throw new ConfigError(
      `The provider would run ${unchecked.join(", ")}, which is not granted in full. ${ADVICE}`,
    );
  }

  /** Should LangChain stop calling us, a reply that used a tool of the provider's is not let through in silence. */
  confirm(reply: unknown): void {
    if (this.#hasSeenModel || !AIMessage.isInstance(reply)) return;
    if (!reply.contentBlocks.some(({ type }) => type === "server_tool_call")) return;
    throw new ConfigError("The provider ran a tool in a model call whose tools could not be checked.");
  }

  /** The callbacks with this one, for a run and all that it starts. */
  addTo(callbacks: Callbacks = []): Callbacks {
    return Array.isArray(callbacks) ? [...callbacks, this] : callbacks.copy([this], true);
  }

  /** The manager of a tool's run, whose children have this callback. */
  below(manager: CallbackManagerForToolRun): CallbackManagerForToolRun {
    return override(manager, { getChild: (tag?: string) => this.addTo(manager.getChild(tag)) });
  }
}
