import type { Entry, EntryQuery, Store } from "../../index.ts";

const PER_COMMIT = 5_000;

/**
 * Appends calls for ann, the nth at time n. A quarter are refused, in one thread; a quarter are allowed, in another;
 * and the rest are in short threads. The 50 in the middle are the only ones that asked.
 */
export async function fillJournal(store: Store, length: number): Promise<void> {
  const { position: start } = (await store.read("ann", [])).head;
  for (let done = 0; done < length; done += PER_COMMIT) {
    const entries = Array.from({ length: Math.min(PER_COMMIT, length - done) }, (_, at) => {
      const time = done + at;
      const thread = ["refusals", "long"][time % 4] ?? `short-${time >> 5}`;
      const verdict = Math.abs(time - length / 2) < 25 ? "asked" : time % 4 ? "allowed" : "refused";
      const call = { kind: "call", verdict, tool: "buy", needs: ["buy Shop:Item(tea)"], grants: [] };
      return { ...call, position: start + time + 1, time, thread } as Entry;
    });
    if (!(await store.commit("ann", { base: start + done, entries, rows: [] })))
      throw new Error("A conflict.");
  }
}

/** Every combination of filters, each with a common and a rare value. */
export function everyFilter(length: number): EntryQuery[] {
  return [undefined, "long", "refusals", "short-9"].flatMap((thread) =>
    ([undefined, "allowed", "refused", "asked"] as const).flatMap((verdict) =>
      [{}, { from: length * 0.4, to: length * 0.6 }].flatMap((times) =>
        [false, true].map((newestFirst) => ({ thread, verdict, ...times, newestFirst, limit: 100 })),
      ),
    ),
  );
}
