import type { Answer } from "@ac4a/core";
import { Conversation, type ToolCall } from "@ac4a/core/adapter";
import { describe, expect, test } from "vitest";
import { type AdapterCall, type AdapterDriver, type AdapterSetup, adapterSuite } from "../index.ts";

type Paused = readonly (AdapterCall & { readonly request?: string })[];

interface Faults {
  readonly call?: Partial<ToolCall>;
  readonly showsAll?: boolean;
  readonly hidesFailure?: boolean;
}

/** An enforcement point with no model and no messages, as a gateway is. */
function gateway(faults: Faults = {}): AdapterDriver<Paused> {
  async function make(setup: AdapterSetup, calls: Paused, answers: Readonly<Record<string, Answer>> = {}) {
    const { thread, operator, signal, tools } = setup;
    const conversation = new Conversation(thread, { operator });
    const results: Record<string, string> = {};
    const isAnswered = ({ request = "" }) => Number(request in answers);
    const paused = calls
      .toSorted((a, b) => isAnswered(b) - isAnswered(a))
      .map(async (call) => {
        const { id, tool, args, request } = call;
        const resume = request ? { request, answer: answers[request] } : undefined;
        let whole: unknown;
        async function execute() {
          const running = tools.find(({ name }) => name === tool)?.execute(args);
          whole = await (faults.hidesFailure ? running?.catch(String) : running);
          return whole;
        }
        const outcome = await conversation
          .run({ tool, args, signal, pause: id, resume, ...faults.call }, execute)
          .catch((error) => ({ state: "failed", message: String(error) }) as const);
        if (outcome.state === "paused") return [{ call, request: outcome.request }];
        results[id] =
          outcome.state === "ran"
            ? JSON.stringify(faults.showsAll ? whole : outcome.forModel)
            : outcome.message;
        return [];
      });
    const waiting = (await Promise.all(paused)).flat();
    const state = waiting.map(({ call, request }) => ({ ...call, request: request.id }));
    return { state, requests: waiting.map(({ request }) => request), results };
  }
  return {
    lacks: ["messages"],
    send: (setup, { calls }) => make(setup, calls),
    resume: (setup, answers, state) => make(setup, state, answers),
    async dismiss({ thread }) {
      await new Conversation(thread).withdraw();
      return { state: [], requests: [] };
    },
  };
}

describe("an adapter with no model", () => {
  for (const { name, run } of adapterSuite(gateway())) test(name, run);
});

test.each<[string, Faults]>([
  ["a call is refused", { call: { needs: [] } }],
  ["a call that is aborted", { call: { signal: undefined } }],
  ["a result is cut down", { showsAll: true }],
  ["a rule counts a call that is done", { hidesFailure: true }],
  ["once lets the paused call run", { call: { pause: undefined } }],
])("the check that %s fails an adapter with %o", async (start, faults) => {
  const check = adapterSuite(gateway(faults)).find(({ name }) => name.startsWith(start));
  await expect(check?.run()).rejects.toHaveProperty("name", "AssertionError");
});
