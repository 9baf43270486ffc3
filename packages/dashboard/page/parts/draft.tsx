// The parts of a grant that is being written, whether new or in answer to a request.
import { useState } from "preact/hooks";
import type { Limits, Phrase } from "../../src/wire.ts";
import { useQuery, useSettled } from "../api.ts";
import { Field } from "./controls.tsx";
import { Failure } from "./states.tsx";
import { count, Phrases, Text } from "./text.tsx";

const moment = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });

/** Exactly what is on screen. */
export interface Ready extends Limits {
  readonly permissions: readonly Phrase[];
}

export type Draft = ReturnType<typeof useDraft>;

export function useDraft(initial: string, needs?: readonly string[]) {
  const [typed, setTyped] = useState({ text: initial, uses: "", expiresIn: "" });
  /** What had been typed when the person agreed to give each line its own uses. */
  const [agreed, setAgreed] = useState<string>();
  const settled = useSettled(typed);
  const { data: checked, error, current } = useQuery("POST check", { ...settled, needs });
  const { permissions = [], limits } = checked ?? {};
  const counted = `${typed.uses} ${typed.text}`;
  const multiplies = limits?.uses !== undefined && permissions.length > 1;
  const isSound = current && settled === typed && !error && permissions.length > 0 && !checked?.errors.length;
  const ready: Ready | undefined =
    isSound && (!multiplies || agreed === counted)
      ? { permissions, uses: limits?.uses, expiresIn: limits?.expiresIn }
      : undefined;
  return {
    typed,
    change: (part: Partial<typeof typed>) => setTyped((last) => ({ ...last, ...part })),
    checked,
    error: error ?? checked?.errors[0],
    /** Absent while there is a mistake, or the preview is behind what was typed. */
    ready,
    consent: multiplies
      ? { given: agreed === counted, give: (yes: boolean) => setAgreed(yes ? counted : undefined) }
      : undefined,
  };
}

export function SpecInput({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  return (
    <label>
      Permissions, one a line
      <textarea
        class="spec"
        rows={3}
        autofocus
        spellcheck={false}
        autocapitalize="off"
        placeholder="action App:Node(value)::Child(value)"
        value={text}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function LimitFields({ draft: { typed, change } }: { draft: Draft }) {
  return (
    <>
      <Field label="Uses" hint="No limit" value={typed.uses} onChange={(uses) => change({ uses })} />
      <Field
        label="Expires in"
        hint="Never, or 1h, 7 days"
        value={typed.expiresIn}
        onChange={(expiresIn) => change({ expiresIn })}
      />
    </>
  );
}

export function Preview({ draft: { checked, error, consent }, thread }: { draft: Draft; thread?: string }) {
  const { permissions = [], limits } = checked ?? {};
  const { uses, expiresAt } = limits ?? {};
  return (
    <div class="stack" aria-live="polite">
      <Failure error={error} />
      {permissions.length > 0 && limits && (
        <section class="preview" aria-label="What will be stored">
          <h3>What will be stored</h3>
          <Phrases of={permissions} />
          <p class="tags">
            <span class="tag">
              {uses ? count(uses, "use") + (consent ? " each" : "") : "Any number of uses"}
            </span>
            <span class="tag">{expiresAt ? `Until ${moment.format(expiresAt)}` : "Never expires"}</span>
            <span class="tag">
              <Text>{thread ? `Only in thread ${thread}` : "In every thread"}</Text>
            </span>
          </p>
        </section>
      )}
      {consent && uses && (
        <label class="inline">
          <input type="checkbox" checked={consent.given} onChange={() => consent.give(!consent.given)} />
          These cannot share their uses. Give each its own, {count(uses * permissions.length, "use")} in all.
        </label>
      )}
    </div>
  );
}
