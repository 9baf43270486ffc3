// The parts of a grant that is being written, whether new or in answer to a request.
import { useState } from "preact/hooks";
import type { Checked, Limits } from "../../src/wire.ts";
import { useQuery, useSettled } from "../api.ts";
import { Field } from "./controls.tsx";
import { Failure } from "./states.tsx";
import { Phrases } from "./text.tsx";

export interface Draft {
  readonly checked?: Checked;
  readonly error?: string;
  /** Exactly what is on screen. Absent while that has a mistake, or is behind what was typed. */
  readonly texts?: string[];
}

export function useDraft(text: string, needs?: readonly string[]): Draft {
  const settled = useSettled(text);
  const { data, error, current } = useQuery("POST check", { text: settled, needs });
  const ready = current && settled === text && !error && data?.permissions.length && !data.errors.length;
  return { checked: data, error, texts: ready ? data.permissions.map((each) => each.text) : undefined };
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

export function Preview({ draft: { checked, error } }: { draft: Draft }) {
  return (
    <div class="stack" aria-live="polite">
      <Failure error={error ?? checked?.errors[0]} />
      {!!checked?.permissions.length && (
        <section class="preview" aria-label="What will be stored">
          <h3>What will be stored</h3>
          <Phrases of={checked.permissions} />
        </section>
      )}
    </div>
  );
}

/** The fields for uses and expiry, and a way to read them that throws at a mistake. */
export function useLimits() {
  const [uses, setUses] = useState("");
  const [expiresIn, setExpiresIn] = useState("");
  function read(): Limits {
    // JSON would turn what is no number into null, and no limit must come of a typing mistake.
    if (!/^\d*$/.test(uses.trim())) throw new Error("Uses must be a whole number, such as 3.");
    return { uses: uses.trim() ? Number(uses) : undefined, expiresIn: expiresIn.trim() || undefined };
  }
  const fields = (
    <>
      <Field label="Uses" hint="No limit" value={uses} onChange={setUses} />
      <Field label="Expires in" hint="Never, or 1h, 7 days" value={expiresIn} onChange={setExpiresIn} />
    </>
  );
  return { fields, read };
}
