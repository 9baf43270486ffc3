import { nameOf } from "../files/path-value.ts";
import { unescapeWildcards } from "../files/wildcards.ts";
import { compile, type OptionSpec, type Program, type Role } from "./profile.ts";
import { fixed, mayBeOption, maySplit, type Term } from "./term.ts";

export type Programs = ReadonlyMap<string, Program>;

export interface Option extends OptionSpec {
  readonly value: Term | undefined;
  readonly isKnown: boolean;
}

const UNLISTED = compile({ "": { anyOption: true, runsCode: true } }).get("") as Program;
const HELP = ["--help", "--version"];

/** A pattern is read as it stands until the disk says what it matches. */
export const spelling = ({ value, pattern }: Term) => value ?? (pattern && unescapeWildcards(pattern));

/** One command's words, sorted into subcommands, options and operands by its program's profile. */
export class Invocation {
  readonly terms: readonly Term[];
  /** The program's usual name, and then its subcommands'. */
  readonly path: string[];
  readonly options: Option[] = [];
  readonly operands: Term[] = [];
  /** The commands that it runs, each a need of its own. */
  readonly wrapped: (readonly Term[])[] = [];
  /** The command that it runs as its own work, as `npx` does. */
  launched: readonly Term[] | undefined;
  /** Of the innermost subcommand. */
  program: Program;
  /** The number of operands before `--`. */
  beforeDashes: number | undefined;
  /** The place of the first subcommand among the terms, and how many options came before it. */
  command: { readonly at: number; readonly options: number } | undefined;
  /** The place of a first operand or a subcommand that may be the value of an unknown option instead. */
  guess: number | undefined;
  /** It has a word that its profile does not know, or one that may turn out to be an option. */
  isVague = false;
  /** A word that is worked out when it runs may be any option. */
  mayHaveAnyOption = false;
  readonly #outer: Program[] = [];
  #at = 1;

  /** The first term must name the program. */
  constructor(programs: Programs, terms: readonly Term[]) {
    const name = nameOf(terms[0]?.value ?? terms[0]?.text ?? "");
    this.terms = terms;
    this.program = programs.get(name) ?? programs.get(name.replace(/[\d.]+$/, "")) ?? UNLISTED;
    this.path = [this.program.name || name];
    if (this.program.profile.parse) this.program.profile.parse(this, terms);
    else this.#parse();
  }

  get isListed(): boolean {
    return (this.#outer[0] ?? this.program) !== UNLISTED;
  }

  get runsCode(): boolean {
    return Boolean(this.program.profile.runsCode || this.#outer[0]?.profile.runsCode);
  }

  /** An interpreter that is given no script. */
  get readsItsProgram(): boolean {
    const isGiven =
      this.launched || this.has("-c", "-e") || (this.operands[0] && this.operands[0].value !== "-");
    return this.roleOf(0) === "script" && !isGiven;
  }

  /** Whether it runs code that is not seen, or does what cannot be followed. */
  get isUnclear(): boolean {
    if (this.isVague && this.program.operands.includes("command")) return true;
    if (this.options.some(({ role }) => role === "code")) return true;
    if (this.operands.some((_, at) => this.roleOf(at) === "code")) return true;
    return [...this.#outer, this.program].some(({ profile }) => profile.isUnclear?.(this));
  }

  has(...names: string[]): boolean {
    return this.options.some(({ name }) => names.includes(name));
  }

  valuesOf(...names: string[]): Term[] {
    return this.options
      .filter(({ name, value }) => value && names.includes(name))
      .map(({ value }) => value as Term);
  }

  roleOf(operand: number): Role {
    const { operands } = this.program;
    return operands[Math.min(operand, operands.length - 1)] ?? "text";
  }

  get #acceptsAny(): boolean {
    return this.runsCode || Boolean(this.program.profile.anyOption);
  }

  #parse(): void {
    let unsure = false;
    for (let term = this.terms[this.#at]; term; term = this.terms[this.#at]) {
      const word = spelling(term);
      const mayBeOne = this.beforeDashes === undefined;
      if (mayBeOne && word === "--") {
        this.beforeDashes = this.operands.length;
        this.#at++;
      } else if (mayBeOne && word && word.length > 1 && word[0] === "-") {
        this.#at++;
        this.#option(word);
        const last = this.options.at(-1);
        unsure = last?.isKnown === false && !last.value;
      } else {
        if (unsure && !this.operands.length) this.guess ??= this.#at;
        if (word === undefined && mayBeOne && mayBeOption(term)) this.#anyOption();
        unsure = false;
        this.#operand(term, word);
      }
    }
  }

  #anyOption(): void {
    this.mayHaveAnyOption = true;
    this.isVague ||= !this.#acceptsAny;
  }

  #operand(term: Term, word: string | undefined): void {
    const { commands } = this.program;
    // `cargo +nightly test`
    if (commands && word?.[0] === "+") return void this.#at++;
    const command = this.operands.length ? undefined : commands?.get(word ?? "");
    if (command) {
      this.command ??= { at: this.#at, options: this.options.length };
      this.#outer.push(this.program);
      this.program = command;
      this.path.push(command.name);
      this.#at++;
      return;
    }
    if (commands && !this.#acceptsAny) this.isVague = true;
    const role = this.roleOf(this.operands.length);
    if (role === "command") this.wrapped.push(this.#rest());
    else if (role === "launch") this.launched = this.#rest();
    else {
      // A wrapper's word that became two would move the start of its command.
      if (term.value === undefined && this.program.operands.includes("command"))
        this.isVague ||= Boolean(term.pattern) || maySplit(term);
      this.operands.push(term);
      this.#at++;
      // What follows a script is the script's.
      if (role === "script") this.beforeDashes ??= this.operands.length;
    }
  }

  #rest(): Term[] {
    const rest = this.terms.slice(this.#at);
    this.#at = this.terms.length;
    return rest;
  }

  #option(word: string): void {
    const equals = word.indexOf("=");
    const whole = equals < 0 ? word : word.slice(0, equals);
    const isLong = word[1] === "-" || (whole.length > 2 && this.#lookUp(whole));
    if (isLong) return void this.#add(whole, equals < 0 ? undefined : word.slice(equals + 1));
    if (/^-\d+$/.test(word) && this.#lookUp("-#")) return void this.#add("-#", word.slice(1));
    for (let at = 1; at < word.length; at++) {
      const name = `-${word[at]}`;
      if (this.#lookUp(name)?.role) return void this.#add(name, word.slice(at + 1) || undefined);
      this.#add(name, undefined);
    }
  }

  #lookUp(name: string): OptionSpec | undefined {
    const [outer] = this.#outer;
    // A package manager takes its own options anywhere.
    return this.program.options.get(name) ?? (outer?.profile.runsCode ? outer.options.get(name) : undefined);
  }

  #add(written: string, attached: string | undefined): void {
    const spec = this.#lookUp(written);
    let value = attached === undefined ? undefined : fixed(attached);
    if (!spec) this.isVague ||= !this.#acceptsAny && !HELP.includes(written);
    else if (spec.role === "launch") this.launched = [...(value ? [value] : []), ...this.#rest()];
    else if (spec.role && spec.role !== "?" && !value) {
      const name = this.program.profile.naming?.includes(spec.name) && this.terms[this.#at++];
      if (name && name.value === undefined) this.#anyOption();
      value = this.terms[this.#at++];
      if (value && maySplit(value)) this.#anyOption();
      // The other matches of a pattern would come after it.
      if (value?.pattern && this.program.operands.includes("command")) this.isVague = true;
    }
    this.options.push({
      name: spec?.name ?? written,
      spellings: spec?.spellings ?? [written],
      role: spec?.role,
      value,
      isKnown: Boolean(spec),
    });
  }
}
