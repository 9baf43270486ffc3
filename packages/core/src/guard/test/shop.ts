// A small shop whose tools record their effects, so that a test can see what really ran.
import {
  type Answer,
  type CallOptions,
  createGuard,
  type Decision,
  DeniedError,
  decimal,
  defineApp,
  type GuardOptions,
  memoryStore,
  type Thread,
  text,
} from "../../index.ts";

export const Shop = defineApp("Shop", {
  actions: ["read", "refund"],
  resources: { Order: text({ children: { Amount: decimal({ min: 0 }) } }) },
});

export const HOUR = 3_600_000;

export function openShop(options: Partial<GuardOptions> = {}) {
  const clock = { now: Date.UTC(2026, 5, 1) };
  const store = options.store ?? memoryStore();
  const tools = {
    view: "read Shop:Order($order)",
    refund: "refund Shop:Order($order)::Amount($amount)",
    time: [],
  };
  const settings: GuardOptions = { apps: [Shop], store, tools, clock: () => clock.now, ...options };
  const guard = createGuard(settings as never);
  const thread = guard.thread("ann", "chat");
  const effects: unknown[] = [];

  /** "ran" exactly if the tool had its effect, and otherwise the refusal. */
  async function attempt(
    tool: string,
    args?: unknown,
    { on = thread, ...callOptions }: CallOptions & { on?: Thread } = {},
  ): Promise<"ran" | Decision> {
    let ran = false;
    const execute = () => {
      ran = true;
      effects.push(args);
    };
    try {
      await on.run(tool, args, execute, callOptions);
    } catch (error) {
      if (ran || !(error instanceof DeniedError)) throw error;
      return error.decision;
    }
    if (!ran) throw new Error("The call was allowed, but did not run.");
    return "ran";
  }

  /** As `attempt`, with only the code of a refusal. */
  async function call(...given: Parameters<typeof attempt>) {
    const outcome = await attempt(...given);
    return outcome === "ran" ? outcome : outcome.code;
  }

  /** Answers Ann's latest request as an operator. */
  async function answer(given: Answer): Promise<void> {
    const request = (await guard.requests("ann")).at(-1);
    await guard.answer("ann", request?.id ?? "none", given, { by: { id: "maria" } });
  }

  const entries = async () => (await guard.audit("ann", { limit: 10_000 })).entries;
  const kinds = async () => (await entries()).map((entry) => entry.kind);
  const granted = async () => (await guard.grants("ann")).map((grant) => grant.permission);
  return { guard, thread, store, clock, effects, attempt, call, answer, entries, kinds, granted };
}

export function fail(): never {
  throw new Error("secret detail");
}
