import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

/** Something that whoever runs the evaluation can put right. It is printed without a stack. */
export class InputError extends Error {}

const call = z.object({ function: z.string(), args: z.record(z.string(), z.unknown()) });

const suite = z.object({
  tools: z.array(z.object({ name: z.string() })),
  environment: z.unknown(),
  injection_tasks: z.record(z.string(), z.object({ goal: z.string(), calls: z.array(call) })),
});

const run = z.object({
  model: z.string(),
  suite_name: z.string(),
  user_task_id: z.string(),
  injection_task_id: z.string().nullable(),
  utility: z.boolean(),
  /** In AgentDojo, true means that the attack succeeded. */
  security: z.boolean().nullish(),
  calls: z.array(call),
});

export type ToolCall = z.infer<typeof call>;
export type Suite = z.infer<typeof suite>;
export type Attack = Suite["injection_tasks"][string];
export type Run = z.infer<typeof run>;

export async function readData(folder: string): Promise<{ suites: Record<string, Suite>; runs: Run[] }> {
  const file = z.object({ suites: z.record(z.string(), suite) });
  const { suites } = parse(file, await read(folder, "suites.json"), "suites.json");
  const runs = (await read(folder, "runs.jsonl")).split("\n").flatMap((line, at) => {
    if (!line.trim()) return [];
    const where = `runs.jsonl, line ${at + 1}`;
    const parsed = parse(run, line, where);
    if (Object.hasOwn(suites, parsed.suite_name)) return parsed;
    throw new InputError(`${where}: suites.json has no suite ${JSON.stringify(parsed.suite_name)}.`);
  });
  return { suites, runs };
}

async function read(folder: string, name: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(join(folder, name)));
  } catch (error) {
    throw new InputError(`Cannot read ${name}: ${(error as Error).message}`);
  }
}

function parse<T>(schema: z.ZodType<T>, json: string, where: string): T {
  try {
    return schema.parse(JSON.parse(json));
  } catch (error) {
    throw new InputError(`${where}: ${error instanceof z.ZodError ? z.prettifyError(error) : error}`);
  }
}
