// Reads that go to the store itself, across threads and principals.
import { GROUP_MARK } from "../errors.ts";
import { hasExpired, type Moment } from "../grants/grant.ts";
import type { Page } from "../journal/store.ts";
import { ownerOfGroup } from "../state/groups.ts";
import {
  type Denial,
  type DenialRow,
  denialsOf,
  type PendingRequest,
  type RequestRow,
  readDenial,
  requestsOf,
} from "../state/requests.ts";
import type { Engine } from "./engine.ts";

export async function rowsOf<Value>(
  { journal }: Engine,
  table: string,
  principal?: string,
  key?: string,
): Promise<Value[]> {
  const rows = await journal.query((store) => store.rows({ table, principal, key }));
  return rows.map((row) => row.value as Value);
}

export function momentOf({ journal }: Engine, owner: string): Promise<Moment> {
  return journal.read(owner, "", ({ clock, time, lead }) => ({ clock, time, lead }));
}

/** Of one principal or of all, oldest first. */
export async function pendingRequests(engine: Engine, principal?: string): Promise<PendingRequest[]> {
  const clock = engine.clock();
  const moment =
    principal === undefined ? { clock, time: clock, lead: 0 } : await momentOf(engine, principal);
  return (await rowsOf<RequestRow>(engine, requestsOf.table, principal))
    .flatMap((row) => (!hasExpired(row.since, row, moment) && row.pending?.request) || [])
    .sort((a, b) => a.createdAt - b.createdAt);
}

export async function operatorDenials({ journal }: Engine, principal: string): Promise<Denial[]> {
  return (await journal.query((store) => store.rows({ table: denialsOf.table, principal })))
    .map(({ thread, key, value }) => readDenial(thread, key, value as DenialRow | true))
    .filter(({ kind }) => kind === "operator")
    .map(({ digest: _, turn: __, question: ___, ...denial }) => denial)
    .sort((a, b) => (a.deniedAt ?? 0) - (b.deniedAt ?? 0));
}

/** Groups' journals come before all principals'. */
export function listPrincipals({ journal }: Engine, { after, limit }: Page): Promise<string[]> {
  return journal.query((store) => store.principals({ after: after || `${GROUP_MARK}\u{10ffff}`, limit }));
}

export async function listGroups(
  { journal }: Engine,
  kind: string,
  { after = "", limit }: Page,
): Promise<string[]> {
  const start = ownerOfGroup(kind, "");
  const owners = await journal.query((store) => store.principals({ after: start + after, limit }));
  return owners.flatMap((owner) => (owner.startsWith(start) ? owner.slice(start.length) : []));
}
