import { useRef, useState } from "preact/hooks";
import type { Proposed } from "../../src/wire.ts";
import { useAction } from "../api.ts";
import { call } from "../call.ts";
import type { Draft } from "../parts/draft.tsx";
import { Failure } from "../parts/states.tsx";
import { count, listed, Text } from "../parts/text.tsx";

/** The form has one set of limits, so a proposal with several is granted a part at a time. */
export function useProposal(draft: Draft) {
  const [{ parts, chosen }, setState] = useState<{ parts: readonly Proposed[]; chosen?: Proposed }>({
    parts: [],
  });

  const [isSplit, setSplit] = useState(false);

  function choose(left: readonly Proposed[], part: Proposed | undefined): void {
    setState({ parts: left, chosen: part });
    const { permissions = [], uses, expiresIn } = part ?? {};
    // A limit that the person typed stays, unless the words give another.
    const limit = (proposed: unknown, before: unknown, typed: string) =>
      String(proposed ?? (typed === String(before) ? "" : typed));
    draft.change({
      text: permissions.map(({ text }) => text).join("\n"),
      uses: limit(uses, chosen?.uses, draft.typed.uses),
      expiresIn: limit(expiresIn, chosen?.expiresIn, draft.typed.expiresIn),
    });
  }

  const choices = isSplit && (
    <fieldset class="parts">
      <legend>These have different limits, so grant them one at a time.</legend>
      {parts.map((part) => (
        <label key={JSON.stringify(part)} class="inline">
          <input type="radio" name="part" checked={part === chosen} onChange={() => choose(parts, part)} />
          <Text>{labelOf(part)}</Text>
        </label>
      ))}
    </fieldset>
  );
  return {
    parts,
    choices,
    show(proposed: readonly Proposed[]) {
      setSplit(proposed.length > 1);
      choose(proposed, proposed[0]);
    },
    /** Chooses none, so that a second click grants nothing unread. */
    next: () =>
      choose(
        parts.filter((part) => part !== chosen),
        undefined,
      ),
  };
}

function labelOf({ permissions, uses, expiresIn }: Proposed): string {
  const what = listed(permissions.map(({ english }) => english));
  return [`May ${what}`, uses && count(uses, "use"), expiresIn && `for ${expiresIn}`]
    .filter(Boolean)
    .join(", ");
}

interface Props {
  readonly principal: string;
  readonly onPropose: (parts: readonly Proposed[]) => void;
}

export function PlainWords({ principal, onPropose }: Props) {
  const [words, setWords] = useState("");
  const { busy, error, run, cancel } = useAction();
  const latest = useRef(onPropose);
  latest.current = onPropose;

  /** A proposal belongs to the words that it was made from. */
  function edit(typed: string): void {
    cancel();
    onPropose([]);
    setWords(typed);
  }

  async function propose(signal: AbortSignal): Promise<void> {
    onPropose([]);
    const parts = await call("POST propose", { principal, words }, signal);
    if (!parts.length) throw new Error("The model proposed nothing. Say which app and which data you mean.");
    if (!signal.aborted) latest.current(parts);
  }

  return (
    <>
      <label>
        What may the agent do?
        <textarea
          rows={2}
          maxLength={4_000}
          placeholder="Let it see my July calendar for an hour"
          value={words}
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </label>
      <div class="toolbar">
        <button type="button" disabled={busy || !words.trim()} onClick={() => void run(propose)}>
          {busy ? "Asking the model…" : "Propose"}
        </button>
        {busy && (
          <button type="button" onClick={cancel}>
            Stop
          </button>
        )}
        <small>A model proposes, and can be wrong. Read the result before you grant it.</small>
      </div>
      <Failure error={error} />
    </>
  );
}
