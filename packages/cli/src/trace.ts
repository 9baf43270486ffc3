import { checkOptions } from "@ac4a/core";
import type { TracedCall, TracedEvent } from "@ac4a/core/internal";
import { toEpoch } from "@ac4a/core/internal";
import { type Line, readObject } from "./input.ts";
import { messageOf, UsageError } from "./usage-error.ts";

const PLACE = ["principal", "thread", "time"];
const FIELDS = {
  tool: ["tool", "args", "result", "failed", "context", ...PLACE],
  event: ["event", "fields", ...PLACE],
};
const TYPES = {
  tool: "string",
  event: "string",
  failed: "boolean",
  args: "object",
  fields: "object",
  context: "object",
};

/** One line of a trace. Its `time` is absent if the line has none. */
export type TraceStep = (Omit<TracedCall, "time"> | Omit<TracedEvent, "time">) & { readonly time?: number };

/** A misspelt field is refused, since leaving it out would change the verdicts. */
export function readTraceLine(file: string, { number, text }: Line): TraceStep {
  const where = `${file}:${number}`;
  if (text.startsWith("[")) {
    throw new UsageError(
      `${where}: expected a JSON object on each line, not a list. jq -c ".[]" converts one.`,
    );
  }
  const line = readObject(where, text);
  if (!("tool" in line || "event" in line))
    throw new UsageError(`${where}: expected a "tool" or an "event".`);
  checkOptions(where, line, FIELDS["tool" in line ? "tool" : "event"]);
  for (const [name, type] of Object.entries(TYPES)) {
    if (line[name] === null && name !== "tool" && name !== "event") line[name] = undefined;
    if (line[name] !== undefined && typeof line[name] !== type) {
      throw new UsageError(`${where}: "${name}" must be a JSON ${type}.`);
    }
  }
  const [principal, thread] = ["principal", "thread"].map((name) => {
    const id = line[name] ?? "-";
    if (typeof id === "string" || typeof id === "number") return String(id);
    throw new UsageError(`${where}: "${name}" must be a JSON string.`);
  });
  return { ...line, principal, thread, time: readTime(where, line.time), at: number } as TraceStep;
}

function readTime(where: string, time: unknown): number | undefined {
  if (time === undefined || time === null) return undefined;
  if (typeof time === "number" && time >= 1e9 && time < 1e10) {
    throw new UsageError(`${where}: the time ${time} looks like seconds. Give milliseconds, or ISO text.`);
  }
  try {
    return toEpoch(typeof time === "number" ? time : String(time));
  } catch (error) {
    throw new UsageError(`${where}: ${messageOf(error)}`);
  }
}
