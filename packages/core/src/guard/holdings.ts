import type { Draw, Purse } from "../grants/draw.ts";
import type { Grant, GrantTerms } from "../grants/grant.ts";
import type { GrantBook, Holdings } from "../grants/grant-book.ts";
import { GRANTS, type Scope, type Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import { randomId } from "../json.ts";
import type { Permission } from "../resources/permission.ts";

/** The live grants of the transaction's thread, after the computed ones. Expired ones are removed on the way. */
export function purseOf(transaction: Transaction, computed: Holdings | undefined): Purse {
  const free = computed ? [computed] : [];
  const counted: Holdings[] = [];
  for (const scope of [transaction.principal, transaction.thread]) {
    const book = liveGrants(transaction, scope);
    if (!book) continue;
    free.push(book.free);
    counted.push(book.counted);
  }
  return { free, counted };
}

function liveGrants(transaction: Transaction, scope: Scope): GrantBook | undefined {
  for (const { id } of scope.grants?.expired(transaction) ?? []) scope.table(GRANTS).set(id, undefined);
  return scope.grants;
}

/** Takes the uses, and returns the ids of the stored grants that were drawn on. */
export function spend(transaction: Transaction, { drawn }: Draw): string[] {
  const ids: string[] = [];
  for (const [{ grant }, uses] of drawn) {
    if (!grant) continue;
    ids.push(grant.id);
    if (grant.uses === undefined) continue;
    const left = grant.uses > uses ? { ...grant, uses: grant.uses - uses } : undefined;
    scopeOf(transaction, grant).table(GRANTS).set(grant.id, left);
  }
  return ids;
}

/** A grant for one thread must be stored in a transaction on that thread. */
export function storeGrant(
  transaction: Transaction,
  permission: Permission | string,
  terms: GrantTerms,
): Grant {
  const scope = scopeOf(transaction, terms);
  const text = String(permission);
  const twin = terms.uses === undefined && terms.expiresAt === undefined && scope.grants?.unlimited(text);
  if (twin) return twin;
  const grant: Grant = Object.freeze({
    id: randomId(),
    permission: text,
    grantedAt: transaction.time,
    ...terms,
  });
  scope.table(GRANTS).set(grant.id, grant);
  transaction.append({ kind: "grant", grant, by: terms.by }, scope.thread);
  return grant;
}

export function removeGrant(transaction: Transaction, id: string, by: string | undefined): boolean {
  const table = transaction.thread.table<Grant>(GRANTS);
  const grant = table.get(id);
  if (!grant) return false;
  table.set(id, undefined);
  if (grant.uses !== undefined) revokedOf(transaction).set(id, transaction.time);
  transaction.append({ kind: "revoke", grant, by });
  return true;
}

/** When each counted grant was revoked. A paused call has to tell that from its being used up. */
export function revokedOf(transaction: Transaction): Table<number> {
  return transaction.principal.table("revoked");
}

/** The held permissions that may share a resource with this one. */
export function* heldNear(
  { free, counted }: Purse,
  spec: Pick<Permission, "access" | "steps">,
): Generator<Permission> {
  for (const holdings of [...free, ...counted])
    for (const held of holdings.meeting(spec)) yield held.permission;
}

function scopeOf(transaction: Transaction, { thread }: GrantTerms): Scope {
  return thread === undefined ? transaction.principal : transaction.thread;
}
