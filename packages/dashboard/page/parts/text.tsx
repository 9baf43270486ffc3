import { UNSEEN, visible } from "@ac4a/core/visible";
import type { Phrase } from "../../src/wire.ts";

/** Text that an agent may have written. What could hide or reorder part of it is spelt out. */
export function Text({ children, lines }: { children: string; lines?: boolean }) {
  return (
    <bdi dir="ltr">
      {children.split(UNSEEN).map((part, at) =>
        at % 2 ? (
          <>
            <span class="unseen">{part === "\n" ? "↵" : visible(part)}</span>
            {lines && part === "\n" && <br />}
          </>
        ) : (
          part
        ),
      )}
    </bdi>
  );
}

export function Code({ children }: { children: string }) {
  return (
    <code>
      <Text>{children}</Text>
    </code>
  );
}

/** Permissions in English, each with the text that is stored. */
export function Phrases({ of }: { of: readonly Phrase[] }) {
  return (
    <ul class="phrases">
      {of.map(({ text, english }) => (
        <li key={text}>
          <span>
            May <Text>{english}</Text>
          </span>
          <Code>{text}</Code>
        </li>
      ))}
    </ul>
  );
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function duration(milliseconds: number): string {
  const units = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };
  const [unit, size] = Object.entries(units).find(([, size]) => milliseconds >= size) ?? [];
  return unit && size ? count(Math.round(milliseconds / size), unit) : "under a minute";
}
