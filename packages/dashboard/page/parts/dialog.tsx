import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../api.ts";
import { Icon } from "./icon.tsx";
import { announce, Failure } from "./states.tsx";
import { Text } from "./text.tsx";

interface Props {
  readonly title: string;
  /** The main button's label. */
  readonly verb: string;
  readonly danger?: boolean;
  /** Absent while the form is not ready. Gives the words that confirm it. */
  readonly action?: (signal: AbortSignal) => Promise<string>;
  /** It stays open after its action, which has more to offer. */
  readonly stays?: boolean;
  /** Enter in a field does nothing, since a form that is half filled in would grant too much. */
  readonly deliberate?: boolean;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** A modal form with one action. */
export function Dialog({ title, verb, danger, action, stays, deliberate, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const { busy, error, run } = useAction();
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function submit(event: Event): void {
    event.preventDefault();
    if (!action || busy) return;
    void run(async (signal) => {
      const confirmation = await action(signal);
      if (!stays) close();
      announce(confirmation);
    });
  }

  function holdEnter(event: KeyboardEvent): void {
    if (deliberate && event.key === "Enter" && (event.target as Element).matches("input, select"))
      event.preventDefault();
  }

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form onSubmit={submit} onKeyDown={holdEnter}>
        <header>
          <h2 id={id}>
            <Text>{title}</Text>
          </h2>
          <button type="button" class="quiet" aria-label="Close" onClick={close}>
            <Icon name="close" />
          </button>
        </header>
        <div class="stack">
          {children}
          <Failure error={error} />
        </div>
        <footer>
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" class={danger ? "danger" : "primary"} disabled={!action || busy}>
            {verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
