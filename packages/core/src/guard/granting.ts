// Storing, listing and revoking the grants of a principal or a group.
import { ConfigError, SpecError } from "../errors.ts";
import { type Grant, type GrantOptions, hasExpired, readTerms } from "../grants/grant.ts";
import { readGrant } from "../grants/grant-index.ts";
import { endCovered, endExpired } from "../requests/ends.ts";
import { grantable, type Permissions } from "../resources/permission.ts";
import { grantOnce } from "../state/grant-once.ts";
import { GRANTS, removeGrant, storeGrant } from "../state/grants.ts";
import { type Holder, ownerOf } from "../state/groups.ts";
import type { Engine } from "./engine.ts";
import { momentOf, pendingRequests, rowsOf } from "./listing.ts";

export async function grant(
  engine: Engine,
  holder: Holder,
  permissions: Permissions,
  options: GrantOptions,
): Promise<Grant[]> {
  const { journal, catalog, clock } = engine;
  const terms = readTerms(options, clock());
  const texts = catalog.list(grantable(permissions)).map(String);
  const owner = ownerOf(holder, engine.kinds);
  if (owner !== holder && terms.thread !== undefined) throw new ConfigError("grant: a group has no threads.");
  const grants = await journal.write(owner, terms.thread ?? "", (transaction) => {
    const stored = grantOnce(transaction, texts, options, () =>
      texts.map((text) => storeGrant(transaction, catalog, text, terms)),
    );
    transaction.bind();
    endExpired(engine, transaction);
    endCovered(engine, transaction, stored, terms.by);
    return stored;
  });
  // The grant stands whether or not this gets through, and a request that is left ends when its call is made again.
  if (owner !== holder) await coverMembers(engine, owner, terms.by).catch(() => {});
  return grants;
}

export async function listGrants(engine: Engine, owner: string): Promise<Grant[]> {
  const moment = await momentOf(engine, owner);
  return (await rowsOf<Grant>(engine, GRANTS, owner))
    .filter((each) => !hasExpired(each.grantedAt, each, moment))
    .sort((a, b) => a.grantedAt - b.grantedAt)
    .map(({ lead: _, ...each }) => {
      const read = readGrant(engine.catalog, each);
      return read instanceof SpecError ? { ...each, stale: read.message } : each;
    });
}

export async function revoke(
  engine: Engine,
  owner: string,
  id: string,
  by: string | undefined,
): Promise<boolean> {
  const [found] = await rowsOf<Grant>(engine, GRANTS, owner, id);
  if (!found) return false;
  return engine.journal.write(owner, found.thread ?? "", (transaction) => {
    transaction.bind();
    return removeGrant(transaction, id, by);
  });
}

/** Ends the requests of a group's members that its grants now cover. Its uses are left to whoever calls first. */
async function coverMembers(engine: Engine, group: string, by: string | undefined): Promise<void> {
  for (const { principal, thread, groups } of await pendingRequests(engine)) {
    const shared = groups && engine.ownersOf(groups);
    if (![...(shared?.values() ?? [])].includes(group)) continue;
    await engine.journal.write(
      principal,
      thread,
      (transaction) => endCovered(engine, transaction, [], by),
      shared,
    );
  }
}
