import type { CallRecord, Entry } from "../journal/entry.ts";
import type { Journal } from "../journal/journal.ts";
import { prunedOf, type StoredStep } from "../state/rules.ts";
import type { CatchUp } from "./catch-up.ts";

const PAGE = 2_000;

/** Replays the journal for rules that are new, edited, or were left behind by another policy's server. */
export async function replay(
  journal: Journal,
  rules: CatchUp,
  principal: string,
  threadId: string,
): Promise<undefined> {
  const thread = rules.kind === "thread" ? threadId : undefined;
  await journal.flush();
  const gap = await journal.write(principal, thread ?? "", (transaction) => rules.openGap(transaction));
  if (!gap) return;
  const entriesIn = (after: number, last: number) =>
    journal.query((store) => store.entries(principal, { thread, after, before: last + 1, limit: PAGE }));

  const running = new Map<number, Entry>();
  async function callOf(position: number): Promise<CallRecord | undefined> {
    const entry = running.get(position) ?? (await entriesIn(position - 1, position))[0];
    running.delete(position);
    return entry?.kind === "call" ? entry : undefined;
  }

  // What lies before every window is passed over, however much it is.
  const [old] = Number.isFinite(gap.from)
    ? await journal.query((store) => store.entries(principal, { to: gap.from, newestFirst: true, limit: 1 }))
    : [];
  for (let after = gap.after; after < gap.upTo; ) {
    const entries = await entriesIn(Math.max(after, old?.position ?? 0), gap.upTo);
    // Read after the entries, so that a prune between the two is noticed.
    const { head } = await journal.query((store) => store.read(principal, []));
    const [oldest] =
      after < head.pruned ? await journal.query((store) => store.entries(principal, { limit: 1 })) : [];
    const steps: StoredStep[] = [];
    for (const entry of entries) {
      if (entry.kind === "call") running.set(entry.position, entry);
      steps.push({ entry, call: "call" in entry ? await callOf(entry.call) : undefined });
    }
    const page = { after, upTo: entries[PAGE - 1]?.position ?? gap.upTo };
    await journal.write(principal, thread ?? "", (transaction) => {
      const noted = prunedOf(transaction).get("");
      const time = noted?.position === head.pruned ? noted.time : (oldest?.time ?? head.time);
      rules.fillGap(transaction, page, steps, { position: head.pruned, time });
    });
    after = page.upTo;
  }
}
