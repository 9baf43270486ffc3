import { useEffect, useId, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Bound<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** One of a few. They are radio buttons, so the arrow keys work. */
export function Segments<Value extends string>(props: Bound<Value> & { options: readonly Value[] }) {
  const name = useId();
  return (
    <fieldset class="segments" aria-label={props.label}>
      {props.options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          {option}
        </label>
      ))}
    </fieldset>
  );
}

/** The / key leads to it. */
export function Search({ label, value, onChange }: Bound<string>) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function focus(event: KeyboardEvent): void {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, dialog")) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);
  return (
    <div class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={1_000}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {!value && <kbd>/</kbd>}
    </div>
  );
}

export function DateField({ label, value, onChange }: Bound<string>) {
  return (
    <label class="inline">
      <span>{label}</span>
      <input
        type="date"
        max="9999-12-31"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Field({
  label,
  value,
  onChange,
  hint,
  autofocus,
}: Bound<string> & { hint: string; autofocus?: boolean }) {
  return (
    <label>
      {label}
      <input
        placeholder={hint}
        maxLength={1_000}
        autofocus={autofocus}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
