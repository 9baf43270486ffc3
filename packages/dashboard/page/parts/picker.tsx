import { visible } from "@ac4a/core/visible";
import { useState } from "preact/hooks";
import { Dialog } from "./dialog.tsx";

interface Props {
  readonly label: string;
  readonly value: string | undefined;
  readonly choices: readonly string[];
  /** Whether an id that is not among the choices can be typed. */
  readonly open: boolean;
  readonly onPick: (id: string) => void;
}

/** Chooses a principal or a thread. */
export function Picker({ label, value, choices, open, onPick }: Props) {
  const [typed, setTyped] = useState<string>();
  const ids = [...new Set([...choices, ...(value ? [value] : [])])];
  const id = typed?.trim();

  function pick(select: HTMLSelectElement): void {
    if (select.value) onPick(select.value);
    else setTyped("");
    select.value ||= value ?? "";
  }

  return (
    <>
      {ids.length > 0 ? (
        <label class="inline">
          <span>{label}</span>
          <select value={value} onChange={(event) => pick(event.currentTarget)}>
            {ids.map((each) => (
              <option key={each} value={each}>
                {visible(each)}
              </option>
            ))}
            {open && <option value="">Another…</option>}
          </select>
        </label>
      ) : (
        open && (
          <button type="button" onClick={() => setTyped("")}>
            Type a {label.toLowerCase()}…
          </button>
        )
      )}
      {typed !== undefined && (
        <Dialog
          title={`Open a ${label.toLowerCase()}`}
          verb="Open"
          onClose={() => setTyped(undefined)}
          action={
            id
              ? async () => {
                  onPick(id);
                  return `Showing ${id}.`;
                }
              : undefined
          }
        >
          <label>
            Its id
            <input autofocus value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
          </label>
        </Dialog>
      )}
    </>
  );
}
