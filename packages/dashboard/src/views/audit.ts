import type { Entry, Guard } from "@ac4a/core";
import type { Api, Timeline } from "../wire.ts";
import { Narrator } from "./narrator.ts";
import { matcher } from "./search.ts";

const PAGE = 50;
const BATCH = 2_000;
/** No store has an index of text, so one search reads at most this many entries and says where it stopped. */
export const SEARCHED = 10_000;

/** The newest entries that match. */
export async function searchAudit(guard: Guard, input: Api["GET audit"][0]): Promise<Timeline> {
  const { principal, search, ...query } = input;
  const matches = matcher(search);
  const narrator = new Narrator(guard);
  const limit = search?.trim() ? BATCH : PAGE;
  const found: Entry[] = [];
  let next: Timeline["next"];

  for (let read = 0; read < SEARCHED && found.length < PAGE; read += limit) {
    const cursor = next?.cursor ?? query.cursor;
    const page = await guard.audit(principal, { ...query, cursor, first: "newest", limit });
    let last: Entry | undefined;
    for (last of page.entries) {
      const { label, title, reasons, needs: shown, thread } = narrator.tell(last);
      const needs = "needs" in last ? last.needs : shown;
      if (matches([label, title, thread, ...reasons, ...needs]) && found.push(last) === PAGE) break;
    }
    const more = page.next !== undefined || last !== page.entries.at(-1);
    next = more && last ? { cursor: last.position, time: last.time } : undefined;
    if (!next) break;
  }

  const drew = found.some((entry) => "grants" in entry && entry.grants.length);
  const held = new Map((drew ? await guard.grants(principal) : []).map((grant) => [grant.id, grant]));
  return { entries: found.map((entry) => narrator.tell(entry, held)), next };
}
