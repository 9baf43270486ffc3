import type { AuditQuery, Entry, Guard } from "@ac4a/core";
import { toEpoch, toMilliseconds } from "@ac4a/core/internal";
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
  principal: string,
  query: AuditQuery = {},
): AsyncGenerator<Entry> {
  let { cursor } = query;
  do {
    const { entries, next } = await guard.audit(principal, { ...query, cursor, limit: PAGE });
    yield* entries;
    cursor = next;
  } while (cursor !== undefined);
}

export async function* principalsOf(guard: Guard): AsyncGenerator<string> {
  let page = await guard.principals({ limit: PAGE });
  for (; page.length; page = await guard.principals({ after: page.at(-1), limit: PAGE })) yield* page;
}
