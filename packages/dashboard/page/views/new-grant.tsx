import { useState } from "preact/hooks";
import type { OfHolder } from "../../src/wire.ts";
import { useQuery } from "../api.ts";
import { call } from "../call.ts";
import { Field, Segments } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { LimitFields, Preview, type Ready, SpecInput, useDraft } from "../parts/draft.tsx";
import { Failure } from "../parts/states.tsx";
import { mayDo, nameOf } from "../parts/text.tsx";
import { PlainWords, useProposal } from "./plain-words.tsx";
import { TreeWalk } from "./tree-walk.tsx";

const WAYS = ["Browse", "Type", "Plain words"] as const;

interface Props {
  readonly holder: OfHolder;
  readonly canPropose: boolean;
  readonly onClose: () => void;
}

/** Each of the three ways ends in the same text, which Type can go on to edit. */
export function NewGrant({ holder, canPropose, onClose }: Props) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("Browse");
  const [typedThread, setThread] = useState("");
  const thread = typedThread.trim() || undefined;
  const trees = useQuery("GET trees", {});
  const draft = useDraft("");
  const proposal = useProposal(draft);
  /** Sent with every try, so that one whose reply was lost is not stored twice. */
  const [key] = useState(() => crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const { ready } = draft;
  const setText = (text: string) => draft.change({ text });

  function turnTo(next: typeof way): void {
    if (next !== "Type") proposal.show([]);
    setWay(next);
  }

  async function grant({ permissions, ...limits }: Ready, signal: AbortSignal): Promise<string> {
    const texts = permissions.map(({ text }) => text);
    await call("POST grants", { ...holder, permissions: texts, thread, key, ...limits }, signal);
    proposal.next();
    return `Granted: ${mayDo(nameOf(holder), permissions)}.`;
  }

  return (
    <Dialog
      title={`New grant for ${nameOf(holder)}`}
      verb="Grant"
      deliberate
      stays={proposal.parts.length > 1}
      action={ready && ((signal) => grant(ready, signal))}
      onClose={onClose}
    >
      <Segments
        label="Way to write it"
        options={canPropose ? WAYS : WAYS.slice(0, 2)}
        value={way}
        onChange={turnTo}
      />
      {way === "Browse" &&
        (trees.data ? <TreeWalk trees={trees.data} onChange={setText} /> : <Failure {...trees} />)}
      {way === "Type" && <SpecInput text={draft.typed.text} onChange={setText} />}
      {way === "Plain words" && <PlainWords principal={holder.principal} onPropose={proposal.show} />}
      {proposal.choices}
      <div class="fields">
        <LimitFields draft={draft} />
        {!holder.kind && (
          <Field label="Only in thread" hint="Every thread" value={typedThread} onChange={setThread} />
        )}
      </div>
      <Preview draft={draft} thread={thread} />
    </Dialog>
  );
}
