import { useEffect, useRef, useState } from "preact/hooks";
import { call, useAction, useQuery } from "../api.ts";
import { Field, Segments } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Preview, SpecInput, useDraft, useLimits } from "../parts/draft.tsx";
import { Failure } from "../parts/states.tsx";
import { count } from "../parts/text.tsx";
import { TreeWalk } from "./tree-walk.tsx";

const WAYS = ["Browse", "Type", "Plain words"] as const;

interface Props {
  readonly principal: string;
  readonly canPropose: boolean;
  readonly onClose: () => void;
}

/** Each of the three ways ends in the same text, which Type can go on to edit. */
export function NewGrant({ principal, canPropose, onClose }: Props) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("Browse");
  const [text, setText] = useState("");
  const [thread, setThread] = useState("");
  const trees = useQuery("GET trees", {});
  const draft = useDraft(text);
  const limits = useLimits();
  const { texts } = draft;

  function turnTo(next: typeof way): void {
    if (next !== "Type") setText("");
    setWay(next);
  }

  async function grant(permissions: string[]): Promise<string> {
    await call("POST grants", {
      principal,
      permissions,
      thread: thread.trim() || undefined,
      ...limits.read(),
    });
    return `Granted ${count(permissions.length, "permission")}.`;
  }

  return (
    <Dialog
      title={`New grant for ${principal}`}
      verb="Grant"
      action={texts && (() => grant(texts))}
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
      {way === "Type" && <SpecInput text={text} onChange={setText} />}
      {way === "Plain words" && <PlainWords principal={principal} onChange={setText} />}
      <Preview draft={draft} />
      <div class="fields">
        {limits.fields}
        <Field label="Only in thread" hint="Every thread" value={thread} onChange={setThread} />
      </div>
    </Dialog>
  );
}

function PlainWords({ principal, onChange }: { principal: string; onChange: (text: string) => void }) {
  const [words, setWords] = useState("");
  const { busy, error, run } = useAction();
  const shown = useRef(true);
  useEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );

  async function propose(): Promise<void> {
    onChange("");
    const proposal = await call("POST propose", { principal, words });
    if (!proposal.length)
      throw new Error("The model proposed nothing. Say which app and which data you mean.");
    // A late proposal must not replace what the person has gone on to write another way.
    if (shown.current) onChange(proposal.map(({ text }) => text).join("\n"));
  }

  return (
    <>
      <label>
        What may the agent do?
        <textarea
          rows={2}
          maxLength={4_000}
          placeholder="Let it see my July calendar"
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      </label>
      <div class="toolbar">
        <button type="button" disabled={busy || !words.trim()} onClick={() => void run(propose)}>
          {busy ? "Asking the model…" : "Propose"}
        </button>
        <small>A model proposes, and can be wrong. Read the result before you grant it.</small>
      </div>
      <Failure error={error} />
    </>
  );
}
