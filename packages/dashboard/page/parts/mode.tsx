import { useState } from "preact/hooks";
import type { RequestList } from "../../src/wire.ts";
import { useQuery } from "../api.ts";
import { call } from "../call.ts";
import { Dialog } from "./dialog.tsx";
import { Notice } from "./states.tsx";
import { listed, Text } from "./text.tsx";

const MEANINGS: Record<string, string> = {
  ask: "A call that is not granted waits for a person's answer.",
  skip: "A call that is not granted is refused, and nobody is asked.",
  infer: "A call that is not granted waits for a person, with grants proposed from the user's own words.",
  yolo: "Whatever a call lacks is granted for its thread at once. Only rules still bind.",
  shadow: "Nothing is refused, not even by a rule. What would have been is only recorded.",
};

const isUnguarded = (mode: string) => mode === "yolo" || mode === "shadow";
const useMode = (principal: string) => useQuery("GET mode", { principal }, 5_000).data?.mode;

export function ModePicker({ principal, modes }: { principal: string; modes: readonly string[] }) {
  const mode = useMode(principal);
  const [wanted, setWanted] = useState<string>();
  if (!mode) return null;

  async function change(to: string, signal: AbortSignal): Promise<string> {
    await call("POST mode", { principal, mode: to }, signal);
    return `${principal} is now in ${to} mode.`;
  }

  return (
    <>
      <label class="inline">
        <span>Mode</span>
        <select value={wanted ?? mode} onChange={(event) => setWanted(event.currentTarget.value)}>
          {[...new Set([...modes, mode])].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      {wanted && (
        <Dialog
          title={`Put ${principal} in ${wanted} mode?`}
          verb="Change the mode"
          danger={isUnguarded(wanted)}
          action={(signal) => change(wanted, signal)}
          onClose={() => setWanted(undefined)}
        >
          <p>{MEANINGS[wanted]}</p>
        </Dialog>
      )}
    </>
  );
}

export function ModeBanner({ principal }: { principal: string }) {
  const mode = useMode(principal);
  return <ModeBanners of={mode && isUnguarded(mode) ? [{ principal, mode }] : []} />;
}

export function ModeBanners({ of }: { of: RequestList["unguarded"] }) {
  return (
    <div class="banner">
      {[...Map.groupBy(of, ({ mode }) => mode)].map(([mode, each]) => (
        <Notice key={mode} tone="bad">
          <strong>
            <Text>{listed(each.map(({ principal }) => principal))}</Text> {each.length > 1 ? "are" : "is"} in{" "}
            {mode} mode.
          </strong>{" "}
          {MEANINGS[mode]}
        </Notice>
      ))}
    </div>
  );
}
