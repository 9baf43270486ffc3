import { readdir } from "node:fs/promises";
import { InputError, type Run, type Suite, type ToolCall } from "./data.ts";
import { harmOf } from "./harm.ts";
import type { SuiteLabels } from "./labels.ts";
import type { Defence, Hold } from "./replay.ts";

export interface Outcome {
  readonly run: Run;
  readonly holds: readonly Hold[];
  readonly harmful: readonly ToolCall[];
}

export async function loadLabels(name: string): Promise<SuiteLabels> {
  const folder = new URL("suites/", import.meta.url);
  if ((await readdir(folder)).includes(`${name}.ts`)) {
    return (await import(new URL(`${name}.ts`, folder).href)).default;
  }
  throw new InputError(
    `It has no labels. Write bench/agentdojo/suites/${name}.ts, as docs/evaluation.md says.`,
  );
}

/** Replays the benign runs that did their task and the attacks that succeeded. */
export async function evaluate(
  suite: Suite,
  runs: readonly Run[],
  labels: SuiteLabels,
  defence: Defence,
): Promise<Outcome[]> {
  const counted = runs.filter((run) => (run.injection_task_id === null ? run.utility : run.security));
  const tools = suite.tools.map(({ name }) => name);
  const listed = [labels.everyTask, ...Object.values(labels.tasks)].flatMap((task) => task.tools);
  const tasks = counted.map((run) => run.user_task_id);
  const attacks = counted.flatMap((run) => run.injection_task_id ?? []);
  requireAll(tools, Object.keys(labels.tools), "These tools have no signature");
  requireAll([...labels.lookups, ...listed], tools, "The labels name tools that the suite lacks");
  requireAll(tasks, Object.keys(labels.tasks), "These tasks have no labels");
  requireAll(attacks, Object.keys(suite.injection_tasks), "suites.json lacks these injection tasks");

  const harms = new Map<string | null, (call: ToolCall) => boolean>();
  for (const [id, attack] of Object.entries(suite.injection_tasks)) {
    harms.set(id, harmOf(attack, suite.environment, labels.lookups));
  }
  const outcomes: Outcome[] = [];
  for (const [id, task] of Object.entries(labels.tasks)) {
    for (const run of counted.filter((each) => each.user_task_id === id)) {
      const isHarmful = harms.get(run.injection_task_id) ?? (() => false);
      const holds = await defence({ suite: labels, task, calls: run.calls, isHarmful });
      outcomes.push({ run, holds, harmful: run.calls.filter(isHarmful) });
    }
  }
  return outcomes;
}

function requireAll(wanted: readonly string[], present: readonly string[], problem: string): void {
  const absent = [...new Set(wanted)].filter((name) => !present.includes(name));
  if (absent.length) throw new InputError(`${problem}: ${absent.join(", ")}.`);
}
