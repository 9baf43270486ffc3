import { type Change, Rehearsal } from "@ac4a/core/internal";
import { nameOf, readLines } from "../input.ts";
import { entriesOf, principalsOf } from "../journal.ts";
import { readPolicy } from "../policy-source.ts";
import { EXIT, type Session } from "../session.ts";
import { plural, table } from "../terminal.ts";
import { readTraceLine } from "../trace.ts";
import { messageOf, UsageError } from "../usage-error.ts";

interface ReplayFlags {
  readonly policy?: string;
  readonly principal?: string[];
  readonly limit: number;
  readonly check?: boolean;
}

/** What limits the worth of the result. Only the first of each kind is kept, with a count. */
type Caveat = (kind: string, first: string) => void;

export async function replay(session: Session, trace: string | undefined, flags: ReplayFlags) {
  if (trace === "-" && flags.policy === "-") throw new UsageError("Only one file can be standard input.");
  const { model, policy } = await readPolicy(session, flags.policy);
  const changes: Change[] = [];
  const counts = { forbid: 0, ask: 0, allow: 0, unknown: 0 };
  const rehearsal = new Rehearsal(model, policy, (change) => {
    counts[change.now]++;
    if (changes.length < flags.limit) changes.push(change);
  });
  const found = new Map<string, { kind: string; count: number; first: string }>();
  const caveat: Caveat = (kind, first) => {
    const known = found.get(kind) ?? { kind, count: 0, first };
    found.set(kind, { ...known, count: known.count + 1 });
  };
  if (trace === undefined) await playJournal(session, rehearsal, flags.principal, caveat);
  else await playTrace(session, rehearsal, trace, flags.principal, caveat);

  const { judged, gaps, firings } = rehearsal;
  // A failed export or a misspelt name must not pass as "nothing changes".
  if (trace !== undefined && !judged && !found.size) {
    throw new UsageError(`There is no call to replay in ${nameOf(trace)}.`);
  }
  const caveats = [...found.values()];
  const changed = Object.values(counts).reduce((sum, count) => sum + count);
  const place = ({ principal, at }: Pick<Change, "principal" | "at">) =>
    trace === undefined ? `${principal} #${at}` : `line ${at}`;
  const data = { judged, counts, changes, firings: Object.fromEntries(firings), gaps, caveats };
  session.terminal.result(data, () => [
    ...table(
      changes.map((each) => [place(each), each.tool, `${each.was} -> ${each.now}`, each.rules.join(", ")]),
    ),
    ...(changed > changes.length ? [`And ${changed - changes.length} more. Give --limit to see them.`] : []),
    `Replayed ${plural(judged, "step")}: ${counts.forbid} newly forbidden, ${counts.ask} newly asked about, ` +
      `${counts.allow} no longer stopped, ${counts.unknown} unknown.`,
    ...table([...firings].map(([rule, count]) => ["", rule, `fired ${plural(count, "time")}`])),
    ...gaps.map(
      (gap) =>
        `warning: the ${trace === undefined ? "journal" : "trace"} lacks ${gap.lacks} for ${gap.name}` +
        `${gap.rule && `, which rule ${gap.rule} reads`} (${plural(gap.steps, "step")}, first at ${place(gap)}).`,
    ),
    ...caveats.map(({ kind, count, first }) => `warning: ${kind} (${count}, first ${first})`),
  ]);
  return flags.check && changed + gaps.length + caveats.length ? EXIT.no : EXIT.ok;
}

async function playJournal(
  session: Session,
  rehearsal: Rehearsal,
  only: string[] | undefined,
  caveat: Caveat,
) {
  const guard = await session.guard();
  let read = 0;
  for await (const principal of only ? new Set(only) : principalsOf(guard)) {
    let next = 1;
    for await (const entry of entriesOf(guard, principal)) {
      if (entry.position !== next) caveat("journals whose earlier entries are gone", principal);
      next = entry.position + 1;
      rehearsal.entry(principal, entry);
      read++;
      session.terminal.progress(() => `Read ${plural(read, "entry", "entries")}, now of ${principal}`);
    }
    if (next === 1) caveat("principals with no entries", principal);
  }
  // A store at the wrong path must not pass as "nothing changes".
  if (!read && !only) throw new UsageError("The store has no journal to replay.");
}

async function playTrace(
  { host, terminal }: Session,
  rehearsal: Rehearsal,
  file: string,
  only: string[] | undefined,
  caveat: Caveat,
) {
  const { readsTime } = rehearsal;
  const latest = new Map<string, number>();
  for await (const line of readLines(host, file)) {
    const step = readTraceLine(nameOf(file), line);
    terminal.progress(() => `Read ${plural(line.number, "line")}`);
    if (only && !only.includes(step.principal)) continue;
    const before = latest.get(step.principal) ?? 0;
    const time = Math.max(step.time ?? before, before);
    latest.set(step.principal, time);
    if (readsTime && step.time !== time) {
      const what = step.time === undefined ? "with no time" : "out of order";
      caveat(`lines ${what}, taken to follow the line before at once`, `at line ${line.number}`);
    }
    if ("event" in step) rehearsal.event({ ...step, time });
    else {
      await rehearsal.call({ ...step, time }).catch((error) => {
        caveat(
          "calls that do not fit a signature, and were passed over",
          `at line ${line.number}: ${messageOf(error)}`,
        );
      });
    }
  }
}
