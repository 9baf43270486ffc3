import { ConfigError } from "@ac4a/core";
import type { Conversation } from "@ac4a/core/adapter";
import type { ModelMessage, Tool } from "ai";

/** The SDK runs its `toolSearch()` with an `execute` of its own in the place of ours. */
const TOOL_SEARCH = Symbol.for("vercel.ai.toolSearch");

/** The provider, the client or the SDK runs such a tool, where no call can be admitted. */
export function runsElsewhere(tool: Tool): boolean {
  return !tool.execute || tool.isProviderExecuted === true || TOOL_SEARCH in tool;
}

const UNSEEN =
  "The guard chooses this run's tools, but an onStart or a prepareCall hides the run's activeTools from it. " +
  "Give activeTools to withPermissions: every tool's name, if you leave none out.";

/** Chooses the tools that the model is told of. */
export class Offer {
  readonly #conversation: Conversation;
  readonly #tools: Readonly<Record<string, Tool>>;
  /** The `activeTools` of each run, by its messages. `prepareStep` overrides them, and is not told what they are. */
  readonly #active = new WeakMap<readonly ModelMessage[], readonly string[] | undefined>();
  readonly #restorers: (() => void)[];

  constructor(conversation: Conversation, tools: Readonly<Record<string, Tool>>) {
    this.#conversation = conversation;
    this.#tools = tools;
    this.#restorers = Object.entries(tools).flatMap(([name, tool]) =>
      runsElsewhere(tool) ? standIn(name, tool) : [],
    );
  }

  start({ messages, activeTools }: { messages: ModelMessage[]; activeTools?: readonly string[] }): void {
    this.#active.set(messages, activeTools);
  }

  /** Undefined if nothing narrows them, which leaves the run's own setting. */
  async choose(
    run: readonly ModelMessage[],
    preferred: readonly string[] | undefined,
    listed: readonly string[] | undefined,
  ): Promise<readonly string[] | undefined> {
    if (!preferred && !listed && !this.#active.has(run)) throw new ConfigError(UNSEEN);
    const all = Object.keys(this.#tools);
    const names = preferred ?? this.#active.get(run) ?? listed ?? all;
    const candidates = names.map((name) => {
      const tool = this.#tools[name];
      return { name, runsElsewhere: tool && runsElsewhere(tool) };
    });
    const offered = (await this.#conversation.offer(candidates)).map(({ name }) => name);
    for (const restore of this.#restorers.splice(0)) restore();
    return offered.length < names.length || names !== all ? offered : undefined;
  }
}

/**
 * A run that replaces our `prepareStep` would offer the tool unchecked. So until that has run, it is a tool of the
 * application that cannot be described to a model. Gives the function that makes it itself again.
 */
function standIn(name: string, tool: Tool): () => void {
  const refuse = () => {
    throw new ConfigError(
      `The guard must choose when ${name} is offered, as it cannot stop its calls. Give prepareStep to withPermissions, not beside it.`,
    );
  };
  const { type, description } = tool;
  const set = (members: object) => Object.defineProperties(tool, Object.getOwnPropertyDescriptors(members));
  set({ type: type === "provider" ? "function" : type, description: refuse });
  return () => set({ type, description });
}
