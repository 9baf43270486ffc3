import { useEffect, useState } from "preact/hooks";
import type { Api, EntryView, Timeline } from "../../src/wire.ts";
import { useSettled } from "../api.ts";
import { call, zone } from "../call.ts";
import { DateField, Search, Segments } from "../parts/controls.tsx";
import { Empty, Failure, Heading } from "../parts/states.tsx";
import { Code, Text } from "../parts/text.tsx";
import { adjust, linkTo, type Place } from "../place.ts";

type Filter = Api["GET audit"][0];

const VERDICTS = ["all", "allowed", "refused", "asked", "shadowed"] as const;
const TONES: Record<string, string> = {
  allowed: "good",
  refused: "bad",
  failed: "bad",
  asked: "warn",
  shadowed: "warn",
  alert: "warn",
  lost: "warn",
  grant: "accent",
  revoke: "accent",
};
const MORE = 50;

const day = new Intl.DateTimeFormat("en", { dateStyle: "full" });
const clock = new Intl.DateTimeFormat("en", { timeStyle: "medium", hourCycle: "h23" });

/** The start of a day in the viewer's own zone, or of one `later` days after it. */
function startOf(date: string, later = 0): number | undefined {
  const start = new Date(`${date}T00:00`);
  return start.setDate(start.getDate() + later) || undefined;
}

export function Audit({ place }: { place: Place & { principal: string } }) {
  const { principal, kind, thread, search = "", from = "", to = "" } = place;
  const verdict = VERDICTS.find((each) => each === place.verdict) ?? "all";
  const change = (part: Partial<Place>) => adjust({ principal, kind, ...part });
  const [round, setRound] = useState(0);
  const filter: Filter = {
    principal,
    kind,
    thread,
    search: useSettled(search),
    verdict: verdict === "all" ? undefined : verdict,
    from: startOf(from),
    to: startOf(to, 1),
  };

  return (
    <>
      <Heading
        title="Audit"
        about={
          <Text>
            {kind
              ? `The grants of ${kind} ${principal}, and the calls that took a counted use of one or that its rules count. Other calls, requests and answers are in each member's own audit.`
              : `All that ${principal}'s agent did and tried, and why it was allowed or not.`}
          </Text>
        }
      >
        <button type="button" onClick={() => setRound(round + 1)}>
          Refresh
        </button>
      </Heading>
      <div class="toolbar">
        <Search label="Search the log" value={search} onChange={(search) => change({ search })} />
        <Segments
          label="Verdict"
          options={VERDICTS}
          value={verdict}
          onChange={(to) => change({ verdict: to === "all" ? undefined : to })}
        />
      </div>
      <div class="toolbar">
        <DateField label="From" value={from} onChange={(from) => change({ from })} />
        <DateField label="To" value={to} onChange={(to) => change({ to })} />
        <small>Times are in {zone}.</small>
        {thread && (
          <p class="meta">
            <span>
              Only thread <Text>{thread}</Text>
            </span>
            <a href={linkTo({ view: "rules", principal, kind, thread })}>Its rules</a>
            <a href={linkTo({ ...place, thread: undefined })}>All threads</a>
          </p>
        )}
      </div>
      <Entries key={JSON.stringify([filter, round])} filter={filter} place={place} />
    </>
  );
}

/** The server reads a bounded stretch of the journal at a time, so this asks on until it has enough or is stopped. */
function Entries({ filter: given, place }: { filter: Filter; place: Place }) {
  const [filter] = useState(given);
  const [found, setFound] = useState<Timeline>();
  const [wanted, setWanted] = useState(MORE);
  const [error, setError] = useState<string>();
  const searching = !error && (!found || (found.next !== undefined && found.entries.length < wanted));

  useEffect(() => {
    if (!searching) return;
    const stopped = new AbortController();
    const { signal } = stopped;
    call("GET audit", { ...filter, zone, cursor: found?.next?.cursor }, signal).then(
      ({ entries, next }) =>
        signal.aborted || setFound({ entries: [...(found?.entries ?? []), ...entries], next }),
      ({ message }: Error) => signal.aborted || setError(message),
    );
    return () => stopped.abort();
  }, [filter, found, searching]);

  const { entries = [], next } = found ?? {};
  const filtered = Object.values({ ...filter, kind: "" }).filter(Boolean).length > 1;
  return (
    <>
      {[...Map.groupBy(entries, ({ time }) => day.format(time))].map(([date, ofDay]) => (
        <section key={date}>
          <h3>{date}</h3>
          <ol class="card">
            {ofDay.map((entry) => (
              <Line key={entry.position} entry={entry} place={place} />
            ))}
          </ol>
        </section>
      ))}
      <Failure error={error} />
      {found && !next && !entries.length && (
        <Empty
          icon={filtered ? "search" : "audit"}
          title={filtered ? "No entry matches" : "Nothing has happened yet"}
        >
          {filtered ? "Try fewer words or filters." : "Every call, grant and answer will be listed here."}
        </Empty>
      )}
      {next && !error && (
        <div class="aside">
          {searching ? "Searching" : "Shown"} back to {day.format(next.time)}, {clock.format(next.time)}
          <button type="button" onClick={() => setWanted(searching ? 0 : entries.length + MORE)}>
            {searching ? "Stop" : "Older"}
          </button>
        </div>
      )}
    </>
  );
}

function Line({ entry, place }: { entry: EntryView; place: Place }) {
  const { time, label, title, reasons, needs, thread } = entry;
  return (
    <li class={label === "done" ? "entry minor" : "entry"}>
      <time dateTime={new Date(time).toJSON()}>{clock.format(time)}</time>
      <span class={`tag ${TONES[label] ?? ""}`}>{label}</span>
      <div class="what">
        <strong>
          <Text>{title}</Text>
        </strong>
        {reasons.map((reason) => (
          <Text key={reason}>{reason}</Text>
        ))}
        {needs.map((need) => (
          <Code key={need}>{need}</Code>
        ))}
      </div>
      {thread && (
        <a href={linkTo({ ...place, thread })} title="Show only this thread">
          <Text>{thread}</Text>
        </a>
      )}
    </li>
  );
}
