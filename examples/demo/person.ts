import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import type { Answer, Guard } from "@ac4a/core";
import type { Question } from "../agents/chat.ts";
import { annAnswers } from "../flight-booking/story.ts";
import * as show from "./transcript.ts";

const ANSWERS = ["once", "thread", "always", "deny"] as const;

/** Whoever answers the agent's requests. */
export interface Person {
  readonly description: string;
  answer(question: Question, guard: Guard): Promise<Answer>;
}

export const scriptedAnn: Person = {
  description: "Scripted. Run this in a terminal to answer for yourself.",
  async answer(question) {
    const answer = annAnswers(question);
    show.answered(answer);
    return answer;
  },
};

export const atTheTerminal: Person = {
  description: "Yours: you are Ann. Allow a call once, for this thread or always, or deny it.",
  answer: () => readAnswer(process.stdin, process.stdout),
};

export const atTheDashboard: Person = {
  description: "Yours: you are Ann, and answer in the dashboard.",
  async answer({ id }, guard) {
    while ((await guard.requests("ann")).some((request) => request.id === id)) await setTimeout(200);
    const { entries } = await guard.audit("ann", { first: "newest", limit: 1_000 });
    const [given = "deny"] = entries.flatMap((entry) =>
      entry.kind === "answer" && entry.request === id ? entry.answer : [],
    );
    show.answered(given);
    // The guard already has her answer. This only resumes the run, and can add nothing to it.
    return given === "deny" ? "deny" : "once";
  },
};

/** Asks until it gets an answer or its first letters. The end of the input is a no. */
export async function readAnswer(input: Readable, output: Writable): Promise<Answer> {
  if (!input.readable) return "deny";
  const terminal = createInterface({
    input,
    output,
    prompt: show.prompt("[o]nce, [t]hread, [a]lways or [d]eny?"),
  });
  terminal.on("SIGINT", () => process.exit(130));
  let answer: Answer | undefined;
  terminal.on("line", (line) => {
    const typed = line.trim().toLowerCase();
    answer ??= ANSWERS.find((word) => typed && word.startsWith(typed));
    if (answer) terminal.close();
    else terminal.prompt();
  });
  terminal.prompt();
  await once(terminal, "close");
  if (!answer) output.write("deny\n");
  return answer ?? "deny";
}
