import { type Grant, type Guard, type Permission, PermissionSet } from "@ac4a/core";

export interface Held {
  readonly grant: Grant;
  readonly permission: Permission;
}

const endOf = ({ expiresAt = Number.MAX_VALUE }: Grant) => expiresAt;

/** A grant can stand in only for those after it, or on the same terms. */
function byStrength({ grant: a }: Held, { grant: b }: Held): number {
  const only = (limit: "uses" | "thread") => Number(a[limit] !== undefined) - Number(b[limit] !== undefined);
  return endOf(b) - endOf(a) || only("uses") || only("thread");
}

/**
 * Yields, for each grant, its id if others cover it for as long and in as many threads. Grants with uses cover nothing.
 * All of these can be revoked together with no loss: of two that cover each other, only one is named.
 */
export function* findCovered(guard: Guard, held: readonly Held[]): Generator<string | undefined> {
  const everywhere = new PermissionSet(guard.catalog);
  const inThread = new Map<string | undefined, PermissionSet>([[undefined, everywhere]]);
  const terms = ({ grant }: Held) =>
    JSON.stringify([grant.expiresAt, grant.uses !== undefined, grant.thread]);

  for (const peers of Map.groupBy(held.toSorted(byStrength), terms).values()) {
    const { thread, uses } = (peers[0] as Held).grant;
    const earlier = inThread.get(thread) ?? new PermissionSet(guard.catalog);
    inThread.set(thread, earlier);

    // A set cannot leave one grant out, so each is compared with those before it, and what is left with those after.
    const open: (Held & { rest: Permission[] })[] = [];
    for (const { grant, permission } of peers) {
      const beyond = thread === undefined ? permission : everywhere.missing(permission);
      const rest = earlier.missing(beyond);
      yield rest.length ? undefined : grant.id;
      if (!rest.length || uses !== undefined) continue;
      earlier.add(permission);
      open.push({ grant, permission, rest });
    }
    if (open.length < 2) continue;
    const later = new PermissionSet(guard.catalog);
    for (const { grant, permission, rest } of open.reverse()) {
      const covered = later.covers(rest);
      if (!covered) later.add(permission);
      yield covered ? grant.id : undefined;
    }
  }
}
