import type { Admission } from "@ac4a/core";
import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { isStop, refusalMessage } from "./refusal.ts";
import { filterEvent, finish, type Output, silenced } from "./result.ts";
import { type Parent, parentCall, type Run, type Settings, scopeOf } from "./scope.ts";
import { type Seat, takeSeat } from "./task.ts";
import { messagesOf, resultsOf, wordsOf } from "./transcript.ts";

/** The code of a tool, past the parsing of its arguments. */
export interface Body {
  readonly name: string;
  /** It returns `[content, artifact]`. */
  readonly paired: boolean;
  run(parsed: unknown, manager: CallbackManagerForToolRun | undefined, config: ToolRunnableConfig): unknown;
}

type Stream = AsyncGenerator<unknown, unknown, undefined>;

/** An agent that a tool started has a model's words for its human messages. */
const STARTED_BY_TOOL = /(^|\|)tools:[^|]*\|/;

/** One invocation of a guarded tool. */
export class Execution {
  readonly #settings: Settings;
  readonly #body: Body;
  readonly #outer = parentCall.getStore();
  readonly #seat: Seat;
  #ran = false;

  constructor(settings: Settings, body: Body, config: ToolRunnableConfig) {
    this.#settings = settings;
    this.#body = body;
    this.#seat = takeSeat(config, this.#outer?.mayPause() ?? true);
  }

  /** Stands in for the tool's `_call`. */
  async run(
    parsed: unknown,
    manager: CallbackManagerForToolRun | undefined,
    config: ToolRunnableConfig,
  ): Promise<unknown> {
    const scope = scopeOf(this.#settings, config as Run);
    const words = () => this.#words(config);
    let admission: Admission;
    try {
      if (scope.guard.policy.rules.length) await scope.thread.recall(resultsOf(messagesOf(config)));
      admission = await this.#seat.admit({
        thread: scope.thread,
        tool: this.#body.name,
        // A tool that takes a string shows it to the model as `input`.
        args: typeof parsed === "object" ? parsed : { input: parsed },
        options: { signal: config.signal, words, callId: config.toolCall?.id },
      });
    } catch (error) {
      return this.#refuse(error, config);
    }

    const parent: Parent = { ...scope, words, mayPause: () => this.#seat.isAlone };
    const quiet = admission.filters ? silenced(config) : undefined;
    const step = async <T>(work: () => T): Promise<Awaited<T>> => {
      try {
        return await parentCall.run(parent, () =>
          quiet ? AsyncLocalStorageProviderSingleton.runWithConfig(quiet, work) : work(),
        );
      } catch (error) {
        await (isGraphBubbleUp(error) ? admission.paused() : admission.failed());
        throw error;
      }
    };
    const result = await step(() => this.#body.run(parsed, quiet ? undefined : manager, quiet ?? config));
    return isStream(result)
      ? this.#relay(admission, result, step, config)
      : this.#finish(admission, result, config);
  }

  end(): void {
    this.#seat.leave(this.#ran);
  }

  /** What a generator yields goes to clients as events, and what it returns goes to the model. */
  async *#relay(
    admission: Admission,
    stream: Stream,
    step: <T>(work: () => T) => Promise<Awaited<T>>,
    config: ToolRunnableConfig,
  ): Stream {
    for (;;) {
      const { done, value } = await step(() => stream.next());
      if (done) return this.#finish(admission, value, config);
      yield* admission.filters ? await filterEvent(admission, value) : [value];
    }
  }

  async #finish(admission: Admission, result: unknown, config: ToolRunnableConfig): Promise<unknown> {
    this.#ran = true;
    const { paired, name } = this.#body;
    if (paired && !(Array.isArray(result) && result.length === 2)) {
      await admission.failed();
      // LangChain's own error for this quotes the result.
      if (admission.filters) throw new Error(`${name} must return [content, artifact].`);
      return result;
    }
    const [content, artifact] = paired ? (result as unknown[]) : [result];
    try {
      return this.#pack(await finish(admission, { content, artifact }));
    } catch (error) {
      return this.#refuse(error, config);
    }
  }

  /** A caller that gave plain arguments, and no tool call, expects no message and gets the error. */
  #refuse(error: unknown, { toolCall }: ToolRunnableConfig): unknown {
    if (!toolCall || !isStop(error)) throw error;
    return this.#pack({ content: refusalMessage({ ...toolCall, name: this.#body.name }, error, this.#ran) });
  }

  #pack({ content, artifact }: Output): unknown {
    return this.#body.paired ? [content, artifact] : content;
  }

  #words(config: ToolRunnableConfig): readonly string[] {
    if (this.#outer) return this.#outer.words();
    const isSubAgent =
      this.#settings.delegations.length || STARTED_BY_TOOL.test(config.configurable?.checkpoint_ns);
    return isSubAgent ? [] : wordsOf(messagesOf(config));
  }
}

/** LangChain's own test for a generator. */
function isStream(result: unknown): result is Stream {
  return typeof (result as Partial<Stream> | undefined)?.next === "function";
}
