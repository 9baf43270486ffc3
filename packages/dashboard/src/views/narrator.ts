import type { Entry, Grant, Guard, RefusalCode } from "@ac4a/core";
import type { EntryView } from "../wire.ts";
import { storedPhrase } from "./permissions.ts";

const LISTED = 10;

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

type Grants = ReadonlyMap<string, Grant>;
type Decided = Extract<Entry, { kind: "call" | "items" | "refusal" | "request" }>;

/** Puts journal entries into English. */
export class Narrator {
  readonly #guard: Guard;
  readonly #english = new Map<string, string>();

  constructor(guard: Guard) {
    this.#guard = guard;
  }

  /** With `held`, the reasons name the grants that a call drew on. */
  tell(entry: Entry, held?: Grants): EntryView {
    const { position, time, thread } = entry;
    const [title, ...reasons] = this.#words(entry, held);
    const needs = "needs" in entry ? entry.needs : "grant" in entry ? [entry.grant.permission] : [];
    const by = "by" in entry && entry.by ? ` by ${entry.by}` : "";
    const label = entry.verdict ?? entry.kind;
    return { position, time, thread, label, title: title + by, reasons, needs: shorten(needs) };
  }

  #words(entry: Entry, held: Grants | undefined): [string, ...string[]] {
    switch (entry.kind) {
      case "call":
      case "items":
      case "refusal":
      case "request": {
        const what = entry.kind === "items" ? `Results of ${entry.tool}` : entry.tool;
        return [entry.delegate ? `${what}, from ${entry.delegate}` : what, ...this.#reasons(entry, held)];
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
      case "reset":
        return [`The rule ${entry.rule} was reset`];
      case "mode":
        return [`The mode was set to ${entry.mode}`];
      default:
        return [`An entry of the kind ${(entry as Entry).kind}`];
    }
  }

  #reasons(entry: Decided, held: Grants | undefined): string[] {
    const { code, missing = [], rules = [] } = entry;
    const withheld = entry.kind === "items" && entry.withheld ? [`Withheld: ${entry.withheld}.`] : [];
    if (entry.verdict === "allowed") return [...this.#grounds(entry, held), ...withheld];
    return [
      ...(entry.verdict === "shadowed" ? ["It ran only because of shadow mode."] : []),
      ...(code && CAUSES[code] ? [CAUSES[code]] : []),
      ...shorten(missing, (text) => `Not granted: ${this.#say(text)}.`),
      ...rules.map((rule) => this.#fired(rule)),
      ...withheld,
    ];
  }

  #grounds(entry: Extract<Entry, { kind: "call" | "items" }>, held: Grants | undefined): string[] {
    const grounds = shorten(entry.grants, (id) => {
      const grant = held?.get(id);
      return grant
        ? `Granted: ${this.#say(grant.permission)}.`
        : `Under a grant that has since ended (${id}).`;
    });
    if (entry.kind === "call" && entry.request) grounds.unshift("It ran after a request to a person.");
    if (!grounds.length) {
      return [entry.needs.length ? "Granted by the configuration." : "It needed no permission."];
    }
    return held ? grounds : entry.grants.slice(0, LISTED);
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
  const limits = [uses && `Uses: ${uses}.`, expiresAt && `Until ${new Date(expiresAt).toJSON()}.`];
  return uses || expiresAt ? [limits.filter(Boolean).join(" ")] : [];
}
