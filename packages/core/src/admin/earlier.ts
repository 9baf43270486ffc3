import QuickLRU from "quick-lru";
import type { AuditQuery, Entry, Guard, Holder } from "../index.ts";

/** Most of what is sought lies just before, so a short look comes first. Each batch has only so many of either. */
const LOOKS = [
  { limit: 50, times: 100 },
  { limit: 5_000, times: 3 },
];
const KEPT = { maxSize: 50_000 };

/** Finds the entries that later ones name only by id: a call names its grants, and an answer its request. */
export class Earlier {
  /** The permission of each grant, by its id. */
  readonly grants = new QuickLRU<string, string>(KEPT);
  readonly requests = new QuickLRU<string, Pick<Extract<Entry, { kind: "request" }>, "tool" | "needs">>(KEPT);
  readonly #guard: Guard;
  readonly #holder: Holder;
  readonly #sought = new QuickLRU<string, true>(KEPT);

  constructor(guard: Guard, holder: Holder) {
    this.#guard = guard;
    this.#holder = holder;
  }

  /** Learns what these entries refer to, other than the grants that are `known`. What lies too far back stays unknown. */
  async findFor(entries: readonly Entry[], known: (grant: string) => unknown): Promise<void> {
    this.#learn(entries);
    const wanted = new Map<string, AuditQuery>();
    for (const entry of entries) {
      const { thread, position: cursor } = entry;
      // A member's own grants and requests are not in a group's journal.
      if (entry.member) continue;
      if (entry.kind === "answer" && thread) wanted.set(entry.request, { cursor, thread, verdict: "asked" });
      for (const id of "grants" in entry ? entry.grants : []) if (!known(id)) wanted.set(id, { cursor });
    }
    for (const { limit, times } of LOOKS) {
      let left = times;
      for (const [id, query] of wanted) {
        if (this.grants.has(id) || this.requests.has(id) || this.#sought.has(`${limit} ${id}`)) continue;
        if (!left--) break;
        this.#sought.set(`${limit} ${id}`, true);
        this.#learn((await this.#guard.audit(this.#holder, { ...query, first: "newest", limit })).entries);
      }
    }
  }

  #learn(entries: readonly Entry[]): void {
    for (const entry of entries) {
      if ("grant" in entry) this.grants.set(entry.grant.id, entry.grant.permission);
      if (entry.kind === "request")
        this.requests.set(entry.request, { tool: entry.tool, needs: entry.needs });
    }
  }
}
