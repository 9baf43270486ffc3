import { isDeepStrictEqual } from "node:util";
import type { Admission } from "@ac4a/core/adapter";
import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { admitCall, personOf } from "./admit.ts";
import { Backstop } from "./backstop.ts";
import { around, type Binding, bindingOf, type Parent, type Run, type Settings, within } from "./binding.ts";
import { isStop, refusalMessage } from "./refusal.ts";
import { filterError, filterEvent, finish, silenced } from "./result.ts";
import { type Seat, takeSeat } from "./task.ts";
import type { Output } from "./tool-output.ts";

/** The code of a tool, past the parsing of its arguments. */
export interface Body {
  readonly tool: { readonly name: string };
  /** It returns `[content, artifact]`. */
  readonly paired: boolean;
  run(parsed: unknown, manager: CallbackManagerForToolRun | undefined, config: ToolRunnableConfig): unknown;
}

type Stream = AsyncGenerator<unknown, unknown, undefined>;

/** One invocation of a guarded tool. */
export class Execution {
  /** A guarded tool's settings, or the guarded tool inside which this one starts. */
  readonly #owner: Settings | Binding;
  readonly #body: Body;
  readonly #around = around();
  #seat: Seat;
  #ran = false;

  constructor(owner: Settings | Binding, body: Body, config: ToolRunnableConfig, mayPause: boolean) {
    this.#owner = owner;
    this.#body = body;
    this.#seat = takeSeat(config, mayPause && !this.#around.handover?.isAdmitted);
  }

  /** Stands in for the tool's `_call`. */
  async run(
    parsed: unknown,
    manager: CallbackManagerForToolRun | undefined,
    config: ToolRunnableConfig,
  ): Promise<unknown> {
    const { parents, handover } = this.#around;
    const { tool } = this.#body;
    const owner = this.#owner;
    const binding = "thread" in owner ? owner : bindingOf(owner, config as Run);
    const wrapper = parents.findLast((each) => isSameBinding(each, binding));
    if (wrapper && !wrapper.hasHandedOn && wrapper.isSameCall(tool.name, parsed, config)) {
      // The wrapped tool may be a wrapper too.
      const heir = { ...wrapper, tool };
      wrapper.hasHandedOn = true;
      this.end();
      const inside = { parents: around().parents.map((each) => (each === wrapper ? heir : each)) };
      return within(inside, () => this.#body.run(parsed, manager, config));
    }

    const handed = handover?.arrive(binding, tool.name, parsed);
    this.#seat = handed?.seat ?? this.#seat;
    let admission: Admission;
    try {
      admission = handed?.admission ?? (await admitCall(binding, this.#seat, tool.name, parsed, config));
    } catch (error) {
      return this.#refuse(error, config);
    }

    const parent: Parent = {
      ...binding,
      tool,
      person: personOf(binding, config),
      mayPause: () => this.#seat.isAlone,
      hasHandedOn: false,
      isSameCall: (name, args, run) =>
        name === tool.name &&
        run.configurable?.checkpoint_ns === config.configurable?.checkpoint_ns &&
        isDeepStrictEqual(args, parsed),
    };
    const inside = { parents: [...around().parents, parent], handover: undefined, offered: undefined };
    const backstop = new Backstop(() => binding);
    const given = admission.filters ? silenced(config) : config;
    const watched = { ...given, callbacks: backstop.addTo(given.callbacks) };
    const step = async <T>(work: () => T): Promise<Awaited<T>> => {
      try {
        return await within(inside, () =>
          admission.filters ? AsyncLocalStorageProviderSingleton.runWithConfig(watched, work) : work(),
        );
      } catch (thrown) {
        const error = await filterError(admission, thrown);
        await (isGraphBubbleUp(error) ? admission.paused() : admission.failed());
        throw error;
      }
    };
    const below = manager && !admission.filters ? backstop.below(manager) : undefined;
    const result = await step(() => this.#body.run(parsed, below, watched));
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
    const { paired, tool } = this.#body;
    if (paired && !(Array.isArray(result) && result.length === 2)) {
      await admission.failed();
      // LangChain's own error for this quotes the result.
      if (admission.filters) throw new Error(`${tool.name} must return [content, artifact].`);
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
    return this.#pack({
      content: refusalMessage({ ...toolCall, name: this.#body.tool.name }, error, this.#ran),
    });
  }

  #pack({ content, artifact }: Output): unknown {
    return this.#body.paired ? [content, artifact] : content;
  }
}

/** An inner binding has the delegations of those around it, and then its own. */
function isSameBinding(outer: Binding, inner: Binding): boolean {
  return (
    outer.guard === inner.guard &&
    outer.thread.principal === inner.thread.principal &&
    outer.delegations.length === inner.delegations.length
  );
}

/** LangChain's own test for a generator. */
function isStream(result: unknown): result is Stream {
  return typeof (result as Partial<Stream> | undefined)?.next === "function";
}
