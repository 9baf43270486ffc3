import { mergePermissions } from "../resources/merge.ts";
import type { Permission } from "../resources/permission.ts";
import { PermissionIndex } from "../resources/permission-index.ts";
import { type Held, type Holdings, hold } from "./grant-book.ts";

/** All that a call may draw on. */
export interface Purse {
  readonly free: readonly Holdings[];
  readonly counted: readonly Holdings[];
}

export interface Draw {
  /** Empty exactly when the call is covered. */
  readonly missing: Permission[];
  /** The grants that cover the call, with the uses that it takes from each. */
  readonly drawn: Map<Held, number>;
}

/** One need that free grants do not cover. It takes one use from each counted grant that it leans on. */
class Claim {
  readonly #pieces: readonly Permission[];
  readonly #free: readonly Holdings[];
  readonly #alone = new Map<Held, boolean>();
  /** The counted grants that meet it, those that expire soonest first. */
  readonly candidates: Held[];

  constructor(pieces: readonly Permission[], { free, counted }: Purse) {
    this.#pieces = pieces;
    this.#free = free;
    const meeting = pieces.flatMap((piece) => counted.flatMap((index) => [...index.meeting(piece)]));
    this.candidates = [...new Set(meeting)].sort(soonestFirst);
  }

  left(using: readonly Held[]): Permission[] {
    const indexes = [...this.#free, hold(using.map((held) => held.permission))];
    return this.#pieces.flatMap((piece) => PermissionIndex.missing(piece, indexes));
  }

  isCoveredBy(held: Held): boolean {
    const covered = this.#alone.get(held) ?? !this.left([held]).length;
    this.#alone.set(held, covered);
    return covered;
  }
}

/** Decides which grants cover the needs. Free grants come first, then those that expire soonest. */
export function draw(needs: readonly Permission[], purse: Purse): Draw {
  const drawn = new Map<Held, number>();
  const observer = (held: Held) => drawn.set(held, 0);
  const uncovered = new Map<unknown, Permission[]>();
  for (let at = 0; at < needs.length; at++) {
    const need = needs[at] as Permission;
    if (!PermissionIndex.missing(need, purse.free, observer).length) continue;
    if (!uncovered.get(need.pieceOf ?? at)?.push(need)) uncovered.set(need.pieceOf ?? at, [need]);
  }
  if (!uncovered.size) return { missing: [], drawn };

  const assignment = new Assignment();
  const claims = [...uncovered.values()].map((pieces) => new Claim(pieces, purse));
  const missing = claims
    .filter((claim) => !assignment.place(claim))
    .flatMap((claim) => assignment.spread(claim));
  for (const [held, served] of assignment.served) drawn.set(held, served.size);
  return { missing: mergePermissions(missing), drawn };
}

/** A matching of needs to uses, so that one need does not take the only grant that another could use. */
class Assignment {
  readonly served = new Map<Held, Set<Claim>>();
  /** A search that fails leaves these full for good, so only one that succeeds clears them. */
  readonly #tried = new Set<Held>();

  /** Finds one grant for the whole claim, moving other claims if that makes room. */
  place(claim: Claim): boolean {
    const chosen =
      claim.candidates.find((held) => this.#hasRoom(held) && claim.isCoveredBy(held)) ??
      claim.candidates.find(
        (held) => !this.#tried.has(held) && claim.isCoveredBy(held) && this.#vacate(held),
      );
    if (!chosen) return false;
    this.#take(chosen, claim);
    this.#tried.clear();
    return true;
  }

  /** Covers a claim with several grants together, and returns what is still missing. */
  spread(claim: Claim): Permission[] {
    let using = claim.candidates.filter((held) => this.#hasRoom(held));
    const missing = claim.left(using);
    for (const spare of using.toReversed()) {
      const others = using.filter((held) => held !== spare);
      if (String(claim.left(others)) === String(missing)) using = others;
    }
    for (const held of using) this.#take(held, claim);
    return missing;
  }

  #vacate(held: Held): boolean {
    this.#tried.add(held);
    const served = this.served.get(held) ?? new Set();
    for (const claim of served) if (this.place(claim)) return served.delete(claim);
    return false;
  }

  #hasRoom(held: Held): boolean {
    return (this.served.get(held)?.size ?? 0) < (held.grant?.uses ?? 0);
  }

  #take(held: Held, claim: Claim): void {
    this.served.set(held, (this.served.get(held) ?? new Set<Claim>()).add(claim));
  }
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
