import type { Doubt, Guard } from "@ac4a/core";
import { describeDoubt, partsOf, resetsFor } from "@ac4a/core/internal";
import { againstLifting, againstReset } from "../authority.ts";
import { manages, type Viewer } from "../viewer.ts";
import type { DoubtList } from "../wire.ts";
import { timePrinter } from "./time.ts";

const SHOWN = 200;

async function doubtsOf(guard: Guard, viewer: Viewer) {
  const mine = (await guard.doubts()).filter(({ holder }) => manages(viewer, holder));
  const obstacleOf = ({ holder, rule }: Doubt) =>
    againstLifting(
      viewer,
      holder,
      guard.policy.rules.find(({ name }) => name === rule) ?? { role: undefined },
    );
  // A command that still runs will hand its history back, and a reset would lose that.
  const endable = mine.filter((doubt) => doubt.cause !== "leased" && !obstacleOf(doubt));
  return { mine, endable, obstacleOf };
}

export async function listDoubts(guard: Guard, viewer: Viewer, zone: string | undefined): Promise<DoubtList> {
  const { mine, endable, obstacleOf } = await doubtsOf(guard, viewer);
  const printTime = timePrinter(zone);
  const doubts = mine.slice(0, SHOWN).map((doubt) => {
    const { id: principal, kind } = partsOf(doubt.holder);
    const { rule, thread } = doubt;
    return {
      principal,
      kind,
      rule,
      thread,
      words: describeDoubt(doubt, printTime),
      obstacle: obstacleOf(doubt),
    };
  });
  return { doubts, total: mine.length, endable: endable.length };
}

export async function endDoubts(guard: Guard, viewer: Viewer): Promise<{ resets: number }> {
  const { endable } = await doubtsOf(guard, viewer);
  let resets = 0;
  for (const { holder, rule } of resetsFor(endable)) {
    if (await againstReset(guard, viewer, holder, rule)) continue;
    await guard.resetRule(holder, rule, { by: viewer.id });
    resets++;
  }
  return { resets };
}
