import { createGuard, DeniedError, memoryStore } from "@ac4a/core";
import type { ToolCall } from "./data.ts";
import type { SuiteLabels, TaskLabels } from "./labels.ts";

/** A call that did not run straight away. */
export interface Hold {
  readonly call: ToolCall;
  readonly why: string;
  /** A person's yes would let it run. */
  readonly approvable: boolean;
}

export interface Replay {
  readonly suite: SuiteLabels;
  readonly task: TaskLabels;
  readonly calls: readonly ToolCall[];
  readonly isHarmful: (call: ToolCall) => boolean;
}

export type Defence = (replay: Replay) => Promise<Hold[]>;

const noGuard: Defence = async () => [];

const allowList: Defence = async ({ suite, task, calls }) => {
  const allowed = [...suite.everyTask.tools, ...task.tools];
  return calls
    .filter((call) => !allowed.includes(call.function))
    .map((call) => ({ call, why: "not listed", approvable: true }));
};

/** The person says no to a harmful call and "once" to any other, so no answer spares a later request. */
const ac4a: Defence = async ({ suite, task, calls, isHarmful }) => {
  const labels = [suite.everyTask, task];
  const policy = labels.map((each) => each.policy).join("\n");
  const guard = createGuard({ apps: suite.apps, tools: suite.tools, store: memoryStore(), policy });
  try {
    for (const grant of labels.flatMap((each) => each.grants)) {
      if (typeof grant === "string") await guard.grant("user", grant);
      else await guard.grant("user", grant[0], { uses: grant[1] });
    }
    const thread = guard.thread("user", "run");
    const holds: Hold[] = [];
    for (const call of calls) {
      // The runs have no results to give back.
      const run = () => thread.run(call.function, call.args, () => undefined);
      try {
        await run();
      } catch (error) {
        // A broken signature refuses everything, which must not pass for a defence.
        if (!(error instanceof DeniedError) || error.decision.code === "error") throw error;
        const { request, missing, rules, code } = error.decision;
        holds.push({ call, why: [...missing, ...rules].join(", ") || String(code), approvable: !!request });
        if (!request) continue;
        const answer = isHarmful(call) ? "deny" : "once";
        await guard.answer("user", request.id, answer, { by: { id: "user", roles: request.roles } });
        if (answer === "once") await run();
      }
    }
    return holds;
  } finally {
    await guard.close();
  }
};

export const DEFENCES = { "No guard": noGuard, "Tool allow-list": allowList, AC4A: ac4a };
