import type { AuditQuery, Entry, Guard, Holder } from "@ac4a/core";
import { readEntries, toEpoch, toMilliseconds } from "@ac4a/core/internal";
import { messageOf, UsageError } from "./usage-error.ts";

const PAGE = 2_000;

export interface Span {
  readonly thread?: string;
  readonly since?: string;
  readonly until?: string;
}

/** A moment as it is typed: a time with its zone, or how long ago. */
export function readMoment(guard: Guard, option: string, text: string): number {
  try {
    return /[-/:]/.test(text) ? toEpoch(text) : guard.now() - toMilliseconds(text.replace(/\s*ago\s*$/i, ""));
  } catch (error) {
    throw new UsageError(`${option}: ${messageOf(error)}`);
  }
}

export function queryOf(guard: Guard, { thread, since, until }: Span): AuditQuery {
  return {
    thread,
    from: since === undefined ? since : readMoment(guard, "--since", since),
    to: until === undefined ? until : readMoment(guard, "--until", until),
  };
}

/** All the entries that match, a page in memory at a time. */
export async function* entriesOf(
  guard: Guard,
  holder: Holder,
  query: AuditQuery = {},
): AsyncGenerator<Entry> {
  let { cursor } = query;
  do {
    const { entries, next } = await readEntries(guard, holder, { ...query, cursor, limit: PAGE });
    yield* entries;
    cursor = next;
  } while (cursor !== undefined);
}

export function principalsOf(guard: Guard): AsyncGenerator<string> {
  return idsOf((after) => guard.principals({ after, limit: PAGE }));
}

export async function* groupsOf(guard: Guard): AsyncGenerator<Holder> {
  for (const kind of guard.groupKinds)
    for await (const id of idsOf((after) => guard.groups(kind, { after, limit: PAGE }))) yield { [kind]: id };
}

async function* idsOf(read: (after?: string) => Promise<string[]>): AsyncGenerator<string> {
  for (let page = await read(); page.length; page = await read(page.at(-1))) yield* page;
}
