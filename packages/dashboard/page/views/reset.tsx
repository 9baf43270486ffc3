import type { OfHolder } from "../../src/wire.ts";
import { call } from "../call.ts";
import { Dialog } from "../parts/dialog.tsx";
import { agentOf, Text } from "../parts/text.tsx";

export function Reset({ holder, rule, onClose }: { holder: OfHolder; rule: string; onClose: () => void }) {
  async function reset(signal: AbortSignal): Promise<string> {
    await call("POST reset", { principal: holder.principal, kind: holder.kind, rule }, signal);
    return `${rule} was reset.`;
  }

  return (
    <Dialog title={`Reset ${rule}?`} verb="Reset" danger action={reset} onClose={onClose}>
      <p>
        The rule forgets all that <Text>{agentOf(holder)}</Text> did, in every thread. Its budgets start
        again, and what it stops now may go through.
      </p>
    </Dialog>
  );
}
