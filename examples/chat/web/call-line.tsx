import type { Ending } from "@ac4a/core";
import { visible } from "@ac4a/core/visible";
import { type DynamicToolUIPart, getToolName, type ToolUIPart } from "ai";

const OUTCOMES: Record<string, string> = {
  "output-available": "Ran",
  "output-denied": "Did not run",
  "output-error": "Did not work",
};
const ENDINGS = {
  once: "Allowed once",
  thread: "Allowed in this chat",
  always: "Allowed always",
  deny: "Refused",
  answered: "Answered",
  covered: "Covered",
  withdrawn: "Withdrawn",
  expired: "Expired",
};

function describe({ state, answer, by }: Ending): string {
  const who = by ? ` by ${by}` : "";
  if (typeof answer !== "object") return ENDINGS[answer ?? state] + who;
  return "deny" in answer ? `Refused${who}: ${answer.deny}` : `Granted${who}: ${answer.grant}`;
}

/** A tool call that has no card: how its request ended, if it had one, and what came of it. */
export function CallLine({ part, ending }: { part: ToolUIPart | DynamicToolUIPart; ending?: Ending }) {
  const call = `${getToolName(part)} ${JSON.stringify(part.input ?? {})}`;
  const facts = [call, ending && describe(ending), OUTCOMES[part.state]];
  return <small>{visible(facts.filter(Boolean).join(" · "))}</small>;
}
