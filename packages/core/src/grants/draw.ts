import { mergePermissions } from "../resources/merge.ts";
import type { Access, Permission } from "../resources/permission.ts";
import { PermissionIndex } from "../resources/permission-index.ts";
import { Claim, usesOf } from "./claim.ts";
import type { GrantIndex, Grants, Held } from "./grant-index.ts";
import { Matching } from "./matching.ts";
import { pack } from "./packing.ts";

export interface Draw {
  /** Empty exactly when the call is covered. */
  readonly missing: Permission[];
  /** The grants that cover the call, with the uses that it takes from each. */
  readonly drawn: Map<Held, number>;
}

/** Up to this many grants or needs, choosing among them may take more than linear time. */
const FEW = 64;
const MOST_MEETINGS = 100_000;

/** Decides which grants cover the needs. Free grants come first, then those that expire soonest. */
export function draw(needs: readonly Permission[], { free, counted }: Grants): Draw {
  const drawn = new Map<Held, number>();
  const observer = (held: Held) => drawn.set(held, 0);
  const uncovered: Permission[] = [];
  const lacking: Permission[] = [];
  for (const need of needs) {
    const left = PermissionIndex.missing(need, free, observer);
    if (!left.length) continue;
    uncovered.push(need);
    for (const piece of left) lacking.push(piece);
  }
  if (!uncovered.length) return { missing: lacking, drawn };

  const order = [...candidatesFor(uncovered, counted)].sort(soonestFirst);
  if (!order.length) return { missing: mergePermissions(lacking), drawn };
  const wholes = Map.groupBy(uncovered, (need, at) => need.pieceOf ?? at);
  const claims = [...wholes.values()].map((pieces) => new Claim(pieces, free));
  const { missing, taken } = assign(claims, order);
  for (const [held, uses] of taken) drawn.set(held, uses);
  return { missing: mergePermissions(missing), drawn };
}

/** The counted grants that meet a need. If many needs meet the same many grants, it is quicker to take them all. */
function candidatesFor(needs: readonly Permission[], counted: readonly GrantIndex[]): Set<Held> {
  const found = new Set<Held>();
  const takenWhole = new Set<Access>();
  let meetings = 0;
  for (const { access, steps } of needs) {
    if (takenWhole.has(access)) continue;
    if (meetings > MOST_MEETINGS) takenWhole.add(access);
    const spec = { access, steps: takenWhole.has(access) ? [] : steps };
    for (const index of counted) {
      for (const held of index.meeting(spec)) {
        found.add(held);
        meetings++;
      }
    }
  }
  return found;
}

function assign(claims: readonly Claim[], order: readonly Held[]) {
  const matching = new Matching(order);
  const missing = claims
    .filter((claim) => !matching.place(claim))
    .flatMap((claim) => spread(claim, matching));
  const competing = missing.length && claims.length > 1 && Math.max(claims.length, order.length) <= FEW;
  const packed = competing && pack(claims, order);
  return packed ? { missing: [], taken: packed } : { missing, taken: matching.taken };
}

/** Covers a claim with several grants together, and returns what is still missing. */
function spread(claim: Claim, matching: Matching): Permission[] {
  const { index } = matching.room;
  const seen = new Set<Held>();
  const missing = claim.left(index, (held) => usesOf(held) && seen.add(held));
  if (!seen.size) return missing;
  const near = candidatesFor(claim.pieces, [index]);
  const using = [...(near.size <= FEW ? near : seen)].sort(soonestFirst);
  for (const held of using.length <= FEW ? claim.withoutSpares(using) : using) matching.take(held, claim);
  return missing;
}

/** The rest of the order only makes the choice the same on every server. */
function soonestFirst({ grant: a }: Held, { grant: b }: Held): number {
  if (!a || !b) return 0;
  const never = Number.MAX_VALUE;
  return (
    (a.expiresAt ?? never) - (b.expiresAt ?? never) ||
    Number(!a.thread) - Number(!b.thread) ||
    a.grantedAt - b.grantedAt ||
    (a.permission + a.id < b.permission + b.id ? -1 : 1)
  );
}
