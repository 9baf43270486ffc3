import { ConfigError } from "@ac4a/core";
import { getConfig } from "@langchain/langgraph";
import type { ModelRequest } from "langchain";
import { PUT_LAST, withAlarm } from "./alarm.ts";
import { isProviderTool, namesOf, type Offered } from "./offered-tools.ts";

/**
 * Fails the run, before the model is called, if a later middleware adds a tool that the provider runs.
 * The agent copies a request only to give it to another middleware, so nothing is watched when ours is last.
 */
export async function refusingLateTools<Request extends Pick<ModelRequest, "model" | "tools">, Result>(
  request: Request,
  handler: (request: Request) => Result,
): Promise<Awaited<Result>> {
  let watch: Watch | undefined;
  const { model, tools } = request;
  const watched = {
    // It comes first, so that a copy reads it before `model`.
    get ac4a() {
      watch ??= new Watch(tools);
      watched.model = watch.view(model);
      return undefined;
    },
    ...request,
  };
  try {
    return await handler(watched);
  } finally {
    watch?.end();
  }
}

class Watch {
  readonly #node = getConfig();
  readonly #usual = this.#node.callbacks;
  readonly #known: ReadonlySet<string>;
  #isVetted = false;

  /** The callback is for a middleware that also brings a model of its own. It sees the tools as they are sent. */
  constructor(tools: readonly Offered[]) {
    this.#known = new Set(tools.flatMap((tool) => [...namesOf(tool), ...namesAsSent(tool)]));
    this.#node.callbacks = withAlarm(this.#usual, {
      handleChatModelStart: (_model, _messages, _run, _parent, extra) => {
        const sent = (extra?.invocation_params as { tools?: Offered[] } | undefined)?.tools;
        if (!this.#isVetted) this.#vet(sent?.filter(isBuiltIn) ?? []);
        this.#isVetted = false;
      },
    });
  }

  /** The model, which now looks at the tools that are bound to it. */
  view<Model extends object>(model: Model): Model {
    return new Proxy(model, {
      get: (_, key) => {
        const member = model[key as keyof Model];
        if (typeof member !== "function" || key === "constructor") return member;
        if (key !== "bindTools") return member.bind(model);
        return (tools: Offered[], ...rest: unknown[]) => {
          this.#vet(tools.filter(isProviderTool));
          this.#isVetted = true;
          return member.call(model, tools, ...rest);
        };
      },
    });
  }

  end(): void {
    this.#node.callbacks = this.#usual;
  }

  #vet(tools: readonly Offered[]): void {
    const late = tools.flatMap(namesOf).filter((name) => !this.#known.has(name));
    if (!late.length) return;
    throw new ConfigError(
      `Another middleware added ${late.join(", ")}, which the provider would run unchecked. ${PUT_LAST}`,
    );
  }
}

/** A tool that runs here, such as Anthropic's bash, may be sent as one of the provider's. */
function namesAsSent(tool: Offered): string[] {
  const definition = (tool as { extras?: { providerToolDefinition?: Offered } }).extras
    ?.providerToolDefinition;
  return definition ? namesOf(definition) : [];
}

/** Google and Bedrock have forms of their own for a function. */
function isBuiltIn(tool: Offered): boolean {
  return isProviderTool(tool) && !("functionDeclarations" in tool || "toolSpec" in tool);
}
