import type { Entry, Verdict } from "@ac4a/core";
import { entriesOf, principalsOf, queryOf, type Span } from "../journal.ts";
import type { Session } from "../session.ts";
import { printTime } from "../terminal.ts";
import { limitsOf } from "./grants.ts";

interface LogFlags extends Span {
  readonly verdict?: string;
  readonly limit: number;
  readonly all?: boolean;
}

export async function log(session: Session, principal: string, flags: LogFlags) {
  const guard = await session.guard();
  const { terminal } = session;
  const query = { ...queryOf(guard, flags), verdict: flags.verdict?.toLowerCase() as Verdict | undefined };
  // The latest entries are wanted, but oldest first. So find where they start, and then read forwards.
  let [cursor, count] = [0, 0];
  for await (const { position } of flags.all
    ? []
    : entriesOf(guard, principal, { ...query, first: "newest" })) {
    if (count++ < flags.limit) continue;
    cursor = position;
    terminal.note("Earlier entries are left out. Give --limit or --all.");
    break;
  }
  const printed = await terminal.list(entriesOf(guard, principal, { ...query, cursor }), lineOf);
  if (!printed) terminal.note(`No entries of ${principal} were found.`);
}

export async function principals(session: Session) {
  const count = await session.terminal.list(principalsOf(await session.guard()), String);
  if (!count) session.terminal.note("No principal has a journal yet.");
}

function lineOf(entry: Entry): string {
  const { position, time, thread, verdict = entry.kind } = entry;
  const by = "by" in entry && entry.by ? `by ${entry.by}` : "";
  const details = [...detailsOf(entry), by].filter(Boolean).join("; ");
  return [String(position).padStart(5), printTime(time), verdict.padEnd(8), thread || "-", details].join(
    "  ",
  );
}

function detailsOf(entry: Entry): string[] {
  const listed = (label: string, values?: readonly string[]) =>
    values?.length ? `${label} ${values.join(", ")}` : "";
  switch (entry.kind) {
    case "grant":
    case "revoke":
      return [entry.grant.permission, ...limitsOf(entry.grant), `id ${entry.grant.id}`];
    case "call":
    case "items":
    case "refusal":
    case "request":
      return [
        entry.kind === "items" ? `items of ${entry.tool}, ${entry.withheld} withheld` : entry.tool,
        entry.delegate ? `sub-agent ${entry.delegate}` : "",
        entry.code ?? "",
        listed("missing", entry.missing) || listed("needs", entry.needs),
        listed("rule", entry.rules),
        "request" in entry && entry.request ? `request ${entry.request}` : "",
      ];
    case "done":
    case "failed":
      return [entry.tool, `call at ${entry.call}`];
    case "answer":
      return [entry.answer, `request ${entry.request}`];
    case "event":
      return [entry.name, entry.fields ? JSON.stringify(entry.fields) : ""];
    case "alert":
      return [`rule ${entry.rule}`, `${entry.name} at ${entry.step}`];
    case "replay":
      return [listed("rule", entry.rules)];
    case "reset":
      return [`rule ${entry.rule}`];
    case "mode":
      return [entry.mode];
    default:
      return ["tool" in entry ? entry.tool : ""];
  }
}
