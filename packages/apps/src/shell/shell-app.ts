import { hash } from "node:crypto";
import {
  type AnyApp,
  type App,
  alreadyRead,
  type Checked,
  checkOptions,
  cut,
  defineApp,
  type Leaf,
  LIMITS,
  type NodeSpec,
  type Permission,
  type Segmented,
  SpecError,
  type SplitPiece,
  type Splits,
  segments,
} from "@ac4a/core";
import { Disk } from "../files/disk.ts";
import { shown } from "../shown.ts";
import { commandRule } from "./command-rule.ts";
import { commandOf, readMarked, wordsOf } from "./command-value.ts";
import { Invocation, type Programs } from "./invocation.ts";
import { Line } from "./line.ts";
import { filesOf } from "./line-files.ts";
import { parseScript } from "./parser.ts";
import { checkProfiles, compile, type Profile } from "./profile.ts";
import { PROFILES } from "./profiles/index.ts";
import { fixed } from "./term.ts";
import { readWord } from "./words.ts";

export interface ShellOptions {
  /** What further programs do with their words, by name. One of these replaces a built-in profile. */
  readonly profiles?: Readonly<Record<string, Profile>>;
}

type Value = NodeSpec<string, Leaf>;
type Nodes = { Command: Value & Splits; Variable: Value; Line: Value };

export type ShellApp = App<"run", Nodes> & {
  readonly run: {
    /** The needs of a line that starts in `cwd`, which is absolute or relative to that of `filesApp`. */
    inFolder<Folder, Text>(
      cwd: Folder & Checked<Folder, string>,
      line: Text & Checked<Text, string>,
    ): Permission[];
  };
};

/** A longer line is known by its start and a digest. */
const SHOWN_OF_LINE = 300;
const DIGESTED = /… sha256:[\w-]{43}$/;
const NO_COMMAND: Segmented = { parts: [":"], exact: true };

/** What `readCommand` sees to, and the characters of ordinary arguments: `'a?'`, `-d,`, `--only=a,b`, `{}`. */
const MEANT = /'[^']*'|\\.|[*;]|\{\}|\$\{\w+\}|(?<= )-\w,|(?<= [^ {]{1,200}),(?=\S)/g;

/**
 * Command lines for bash or sh, with a need for each command. Beside `filesApp`, their files are needs too.
 *
 * @example
 * createGuard({ apps: [shellApp(), filesApp()], store, tools: { bash: "run Shell:Command($command)" } });
 */
export function shellApp(options: ShellOptions = {}): ShellApp {
  checkOptions("shellApp()", options, ["profiles"]);
  checkProfiles("shellApp(): profiles", options.profiles ?? {});
  const programs: Programs = new Map([...compile(PROFILES), ...compile(options.profiles ?? {})]);

  function split(text: string, cwd?: string): SplitPiece[] {
    const line = new Line(programs, text, cwd);
    const whole = (): Permission =>
      app.run.Line(alreadyRead(lineOf(cwd ? `cd ${fixed(cwd).text}; ${text}` : text)));
    function withFiles(find: (name: string) => AnyApp | undefined): Permission[] {
      const disk = Disk.of(find("Files"));
      const files = disk && filesOf(line, disk);
      const isUnclear = files ? files.isUnclear : line.actions.some((action) => "target" in action);
      return [...(files?.needs ?? []), ...(isUnclear && !line.isUnclear ? [whole()] : [])];
    }
    const others = [
      ...line.variables.map((each) => app.run.Variable(alreadyRead(each))),
      ...(line.isUnclear ? [whole()] : []),
    ];
    return [...line.commands, ...(line.commands.length || others.length ? others : [NO_COMMAND]), withFiles];
  }

  const read = (text: string, exact: boolean) =>
    readMarked(text, (words) => readCommand(programs, words, exact));
  const Command = segments({
    description: "A command's first words, with any that follow",
    examples: ["git log", "=npm test"],
    secret: true,
    syntax: {
      expected: "a shell command",
      read: ({ text, exact }) => read(text, exact),
      readRule: ({ text, exact }) => commandRule(programs, read(text, exact)),
      literal: (text) => readCommand(programs, text, true),
      split: (text) => split(text),
      print: (value) => ({ text: wordsOf(value).join(" "), exact: value.exact }),
      names: ({ text, exact }) => (exact ? "" : text.replace(MEANT, "_")),
    },
  });
  const Variable = segments({
    description: "A variable that a line sets, with any value or with one",
    examples: ["CI", "NODE_ENV=test"],
    secret: true,
    syntax: {
      expected: "a variable's name",
      read: ({ text }) => readVariable(text),
      literal: readVariable,
      print: ({ parts }) => ({ text: parts.join("=") }),
    },
  });
  const Whole = segments({
    description: "One whole line that may do more than it shows",
    secret: true,
    syntax: {
      expected: "a shell line",
      read: ({ text }, source) =>
        source === "stored" || DIGESTED.test(text) ? { parts: [text], exact: true } : lineOf(text),
      literal: lineOf,
      print: ({ parts }) => ({ text: parts.join("") }),
    },
  });
  const resources = { Command, Variable, Line: Whole };
  const app: App<"run", Nodes> = defineApp("Shell", {
    description: "Shell commands",
    actions: ["run"],
    resources,
  });

  function inFolder(cwd: unknown, line: unknown): Permission[] {
    if (
      cwd === undefined ||
      cwd === null ||
      cwd === "" ||
      typeof line !== "string" ||
      !line ||
      line.length > LIMITS.valueLength
    )
      return app.run.Command(line);
    if (typeof cwd !== "string" || /^[~\s]|\0|\s$/.test(cwd) || cwd.length > LIMITS.valueLength)
      throw new SpecError(`cwd: Expected a folder's full path, but got ${shown(cwd)}.`);
    return app.run.Command(alreadyRead(...split(line, cwd)));
  }
  return { ...app, run: Object.assign(app.run, { inFolder }) };
}

function lineOf(text: string): Segmented {
  const isKnown = text.length <= SHOWN_OF_LINE + 100 && !DIGESTED.test(text);
  return {
    parts: [isKnown ? text : `${cut(text, SHOWN_OF_LINE)}… sha256:${hash("sha256", text, "base64url")}`],
    exact: true,
  };
}

function readVariable(text: string): Segmented {
  const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(text) ?? [];
  if (!name) throw new SpecError("Expected a variable's name, such as CI, or an assignment, such as CI=1.");
  return value === undefined ? { parts: [name], exact: false } : { parts: [name, value], exact: true };
}

function readCommand(programs: Programs, text: string, exact: boolean): Segmented {
  // As the arguments of `:`, so that a first word such as `time` is not syntax.
  const line = `: ${text}`;
  const { commands, errors } = parseScript(line);
  const command = commands[0]?.command;
  const suffix = command?.type === "Command" && !line.slice(command.end).trim() ? command.suffix : [];
  const words = suffix.filter((node) => node.type === "Word");
  if (errors?.length || !words[0] || words.length < suffix.length || /^\w+\+?=/.test(words[0].text)) {
    throw new SpecError("Expected the words of one command, with no operator, redirection or assignment.");
  }
  const doubt = () => {
    throw new SpecError(
      "A word of this command cannot be checked before it runs. Only a whole Line can allow it.",
    );
  };
  const terms = words.map((word) => readWord(word, { script: () => undefined, doubt }));
  if (!exact && terms.some(({ value, text }) => value === undefined && text.includes("*"))) {
    throw new SpecError(
      "A command covers any further words, so leave out the *. After = it is kept as written.",
    );
  }
  return commandOf(new Invocation(programs, terms), exact);
}
