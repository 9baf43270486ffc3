import type { Entry, Grant, Guard, RefusalCode } from "@ac4a/core";
import type { EntryView } from "../wire.ts";
import { storedPhrase } from "./permissions.ts";

const LISTED = 10;

const utc = new Intl.DateTimeFormat("en", {
  dateStyle: "medium",
  timeStyle: "short",
  hourCycle: "h23",
  timeZone: "UTC",
});

/** The other codes are explained by what was missing and which rules fired. */
const CAUSES: Partial<Record<RefusalCode, string>> = {
  declined: "A person said no.",
  "not-delegated": "It is beyond what was delegated to the sub-agent.",
  "unknown-tool": "The tool has no signature.",
  "invalid-arguments": "The arguments do not fit the tool's signature.",
  "no-request": "An approval came for it, but nobody had been asked.",
  "request-ended": "Its request was refused, had expired or had been used.",
  error: "It could not be decided, because of an error.",
};

const ANSWERS: Record<string, string> = {
  once: "A request was allowed once",
  thread: "A request was allowed for the thread",
  always: "A request was allowed always",
  edit: "A request was answered with an edited grant",
  deny: "A request was refused",
  expired: "A request expired",
};

const LEASES = {
  opened: "A confined command took over these rules",
  renewed: "A confined command kept these rules",
  closed: "A confined command handed back these rules",
};

type Decided = Extract<Entry, { kind: "call" | "items" | "refusal" | "request" }>;

/** Puts journal entries into English. */
export class Narrator {
  readonly #guard: Guard;
  readonly #held: (id: string) => string | undefined;
  readonly #english = new Map<string, string>();
  /** By grant id. A search meets the same grants over and over. */
  readonly #grounded = new Map<string, string>();

  /** `held` gives the English of a grant that has not ended. */
  constructor(guard: Guard, held: (id: string) => string | undefined) {
    this.#guard = guard;
    this.#held = held;
  }

  tell(entry: Entry): EntryView {
    const { position, time, thread } = entry;
    const [title, ...reasons] = this.#words(entry);
    const needs = "needs" in entry ? entry.needs : "grant" in entry ? [entry.grant.permission] : [];
    const by = "by" in entry && entry.by ? ` by ${entry.by}` : "";
    const label = entry.verdict ?? entry.kind;
    return { position, time, thread, label, title: title + by, reasons, needs: shorten(needs) };
  }

  #words(entry: Entry): [string, ...string[]] {
    switch (entry.kind) {
      case "call":
      case "items":
      case "refusal":
      case "request": {
        const what = entry.kind === "items" ? `Results of ${entry.tool}` : entry.tool;
        return [entry.delegate ? `${what}, from ${entry.delegate}` : what, ...this.#reasons(entry)];
      }
      case "grant":
        return ["Granted", `May ${this.#say(entry.grant.permission)}.`, ...limitsOf(entry.grant)];
      case "revoke":
        return ["Revoked", `The grant to ${this.#say(entry.grant.permission)}.`];
      case "answer":
        return [ANSWERS[entry.answer] ?? `A request was answered "${entry.answer}"`];
      case "done":
        return [`${entry.tool} finished`];
      case "failed":
      case "paused":
      case "resumed":
        return [`${entry.tool} ${entry.kind}`];
      case "recalled":
        return [`${entry.tool} was found in a transcript`, "It counts for the rules as if it had run here."];
      case "event":
        return [`The application emitted ${entry.name}`];
      case "alert":
        return [`Alert at ${entry.name}`, this.#fired(entry.rule)];
      case "replay":
        return ["Rules were replayed over the journal", entry.rules.join(", ")];
      case "lease":
        return [LEASES[entry.change], entry.rules.join(", ")];
      case "lost":
        return [`Entries of ${entry.tool} were lost`, `Operations decided but not recorded: ${entry.count}.`];
      case "reset":
        return [`The rule ${entry.rule} was reset`];
      case "mode":
        return [`The mode was set to ${entry.mode}`];
      default:
        return [`An entry of the kind ${(entry as Entry).kind}`];
    }
  }

  #reasons(entry: Decided): string[] {
    const { code, missing = [], rules = [] } = entry;
    const withheld = entry.kind === "items" && entry.withheld ? [`Withheld: ${entry.withheld}.`] : [];
    if (entry.verdict === "allowed") return [...this.#grounds(entry), ...withheld];
    return [
      ...(entry.verdict === "shadowed" ? ["It ran only because of shadow mode."] : []),
      ...(code && CAUSES[code] ? [CAUSES[code]] : []),
      ...shorten(missing, (text) => `Not granted: ${this.#say(text)}.`),
      ...rules.map((rule) => this.#fired(rule)),
      ...withheld,
    ];
  }

  #grounds(entry: Extract<Entry, { kind: "call" | "items" }>): string[] {
    const grounds = shorten(entry.grants, (id) => this.#grounded.get(id) ?? this.#ground(id));
    if (entry.kind === "call" && entry.request) grounds.unshift("It ran after a request to a person.");
    if (grounds.length) return grounds;
    return [entry.needs.length ? "Granted by the configuration." : "It needed no permission."];
  }

  #ground(id: string): string {
    const english = this.#held(id);
    const sentence = english ? `Granted: ${english}.` : `Under a grant that has since ended (${id}).`;
    this.#grounded.set(id, sentence);
    return sentence;
  }

  #fired(name: string): string {
    const description = this.#guard.policy.rules.find((rule) => rule.name === name)?.description;
    return `The rule ${name} fired${description ? `: ${description}` : "."}`;
  }

  #say(text: string): string {
    const english = this.#english.get(text) ?? storedPhrase(this.#guard, text).english;
    this.#english.set(text, english);
    return english;
  }
}

function shorten(items: readonly string[], print = (item: string) => item): string[] {
  const shown = items.slice(0, LISTED).map((item) => print(item));
  return items.length > LISTED ? [...shown, `And ${items.length - LISTED} more.`] : shown;
}

function limitsOf({ uses, expiresAt }: Grant): string[] {
  const limits = [uses && `Uses: ${uses}.`, expiresAt && `Until ${utc.format(expiresAt)} UTC.`];
  return uses || expiresAt ? [limits.filter(Boolean).join(" ")] : [];
}
