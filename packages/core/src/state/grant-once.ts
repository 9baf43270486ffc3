import { checkId } from "../errors.ts";
import type { Grant, GrantOptions } from "../grants/grant.ts";
import type { Transaction } from "../journal/transaction.ts";
import { digestOf } from "../json.ts";
import { defineTable } from "./table.ts";

const KEPT_FOR = 86_400_000;

/** What each `grant` with a key has stored, by a digest of the key and what was asked. Kept for a day. */
const keyedOf = defineTable<{ readonly time: number; readonly grants: Grant[] }>("keyed", "principal");

/** Stores nothing if the same was granted under the same key, even if that has been used up or revoked since. */
export function grantOnce(
  transaction: Transaction,
  texts: readonly string[],
  { key, uses, expiresIn, expiresAt, thread }: GrantOptions,
  store: () => Grant[],
): Grant[] {
  if (key === undefined) return store();
  const keyed = keyedOf(transaction);
  const { time } = transaction;
  dropOldKeys(transaction);
  const digest = digestOf([checkId("grant's key", key), texts, { uses, expiresIn, expiresAt, thread }]);
  const grants = keyed.get(digest)?.grants ?? store();
  if (!keyed.get(digest)) keyed.set(digest, { time, grants });
  return [...grants];
}

export function dropOldKeys(transaction: Transaction): void {
  const keyed = keyedOf(transaction);
  for (const [old, { time }] of [...keyed.entries()])
    if (time + KEPT_FOR < transaction.time) keyed.set(old, undefined);
}
