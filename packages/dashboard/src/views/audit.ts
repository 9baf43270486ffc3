import type { Entry, Guard } from "@ac4a/core";
import type { Api, EntryView, Timeline } from "../wire.ts";
import type { GrantLists } from "./grants.ts";
import { giveWay } from "./in-turns.ts";
import { Narrator } from "./narrator.ts";
import { matcher } from "./search.ts";

const PAGE = 50;
const BATCH = 2_000;
/** No store has an index of text, so one search reads at most this many entries and says where it stopped. */
export const SEARCHED = 20_000;

/** The newest entries that match. */
export async function searchAudit(
  guard: Guard,
  lists: GrantLists,
  { principal, search, ...query }: Api["GET audit"][0],
): Promise<Timeline> {
  const matches = matcher(search);
  const narrator = new Narrator(guard, await lists.english(principal, query.cursor !== undefined));
  const limit = search?.trim() ? BATCH : PAGE;
  const entries: EntryView[] = [];
  let next: Timeline["next"];

  for (let read = 0; read < SEARCHED && entries.length < PAGE; read += limit) {
    if (read) await giveWay();
    const cursor = next?.cursor ?? query.cursor;
    const page = await guard.audit(principal, { ...query, cursor, first: "newest", limit });
    let last: Entry | undefined;
    for (last of page.entries) {
      const view = narrator.tell(last);
      if (matches(wordsOf(last, view)) && entries.push(view) === PAGE) break;
    }
    const more = page.next !== undefined || last !== page.entries.at(-1);
    next = more && last ? { cursor: last.position, time: last.time } : undefined;
    if (!next) break;
  }
  return { entries, next };
}

/** All that is shown, the needs that there was no room for, and the ids that tie a grant or a request to its calls. */
function wordsOf(entry: Entry, { label, title, thread, reasons, needs }: EntryView) {
  const ids = "grants" in entry ? entry.grants : "grant" in entry ? [entry.grant.id] : [];
  const request = "request" in entry ? entry.request : undefined;
  return [label, title, thread, request, ...reasons, ...("needs" in entry ? entry.needs : needs), ...ids];
}
