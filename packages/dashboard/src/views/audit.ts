import type { Guard } from "@ac4a/core";
import { holderFrom, Narrator, readEntries } from "@ac4a/core/internal";
import type { Api, EntryView, Timeline } from "../wire.ts";
import type { GrantLists } from "./grants.ts";
import { giveWay } from "./in-turns.ts";
import { matcher } from "./search.ts";
import { timePrinter } from "./time.ts";

const PAGE = 50;
const BATCH = 2_000;
/** No store has an index of text, so one search reads at most this many entries and says where it stopped. */
export const SEARCHED = 20_000;

/** The newest entries that match. */
export async function searchAudit(
  guard: Guard,
  lists: GrantLists,
  { principal, kind, search, zone, ...query }: Api["GET audit"][0],
): Promise<Timeline> {
  const holder = holderFrom(principal, kind);
  const matches = matcher(search);
  const held = await lists.english(holder, query.cursor !== undefined);
  const narrator = new Narrator(guard, holder, { held, printTime: timePrinter(zone) });
  const limit = search?.trim() ? BATCH : PAGE;
  const entries: EntryView[] = [];
  let next: Timeline["next"];

  for (let read = 0; read < SEARCHED && entries.length < PAGE; read += limit) {
    if (read) await giveWay();
    const cursor = next?.cursor ?? query.cursor;
    const page = await readEntries(guard, holder, { ...query, cursor, limit, first: "newest" });
    const views = await narrator.tell(page.entries);
    let last: EntryView | undefined;
    for (const [at, entry] of page.entries.entries()) {
      last = views[at] as EntryView;
      // The entry has the needs that there was no room for.
      const needs = "needs" in entry ? entry.needs : last.needs;
      const words = [last.label, last.title, last.thread, ...last.reasons, ...needs];
      if (matches(words, last.ids) && entries.push(last) === PAGE) break;
    }
    const more = page.next !== undefined || last !== views.at(-1);
    next = more && last ? { cursor: last.position, time: last.time } : undefined;
    if (!next) break;
  }
  return { entries, next };
}
