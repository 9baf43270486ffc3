import {
  type App,
  defineApp,
  type Leaf,
  type NodeSpec,
  type Segmented,
  SpecError,
  type Splits,
  segments,
} from "@ac4a/core";
import { readMarked } from "./input.ts";
import { parseScript } from "./parser.ts";
import { needsOfLine } from "./script.ts";
import { commandOf, readWord } from "./words.ts";

export type ShellApp = App<"run", { Command: NodeSpec<string, Leaf> & Splits }>;

/** What `readCommand` sees to, and the characters of ordinary arguments: `'a?'`, `-d,`, `--only=a,b`, `{}`. */
const MEANT = /'[^']*'|\\.|[*;]|\{\}|\$\{\w+\}|(?<= )-\w,|(?<= [^ {]{1,200}),(?=\S)/g;

/**
 * Command lines for bash or sh, with one need for each simple command. A redirection needs `filesApp`.
 *
 * @example
 * createGuard({ apps: [shellApp(), filesApp()], store, tools: { bash: "run Shell:Command($command)" } });
 */
export function shellApp(): ShellApp {
  const Command = segments({
    description: "A command's first words, with any that follow",
    examples: ["git log", "=npm test"],
    secret: true,
    syntax: {
      expected: "a shell command",
      read: ({ text, exact }) => readMarked(text, (words) => readCommand(words, exact)),
      names: ({ text, exact }) => (exact ? "" : text.replace(MEANT, "_")),
      literal: (text) => readCommand(text, true),
      split: needsOfLine,
      print: ({ parts, exact }) => ({ text: parts.join(" "), exact }),
    },
  });
  return defineApp("Shell", { description: "Shell commands", actions: ["run"], resources: { Command } });
}

function readCommand(text: string, exact: boolean): Segmented {
  // As the arguments of `:`, so that a first word such as `time` is not syntax.
  const line = `: ${text}`;
  const { commands, errors } = parseScript(line);
  const command = commands[0]?.command;
  const suffix = command?.type === "Command" && !line.slice(command.end).trim() ? command.suffix : [];
  const words = suffix.filter((node) => node.type === "Word");
  if (errors?.length || !words[0] || words.length < suffix.length || /^\w+\+?=/.test(words[0].text)) {
    throw new SpecError("Expected the words of one command, with no operator, redirection or assignment.");
  }
  const terms = words.map((word) => readWord(word, () => {}));
  if (!exact && terms.some(({ value, text }) => value === undefined && text.includes("*"))) {
    throw new SpecError(
      "A command covers any further words, so leave out the *. After = it is kept as written.",
    );
  }
  return commandOf(terms, exact);
}
