import { UNSEEN, visible } from "@ac4a/core/visible";
import type { OfHolder, Phrase } from "../../src/wire.ts";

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

/** The first few, and how many more there are. */
export function listed(items: readonly string[], most = 5): string {
  const more = items.length > most ? [`${items.length - most} more`] : [];
  return new Intl.ListFormat("en-GB").format([...items.slice(0, most), ...more]);
}

/** For a confirmation: `ann may read June 2026 in Calendar`. */
export function mayDo(principal: string, permissions: readonly Phrase[]): string {
  const phrases = permissions.map(({ english }) =>
    english.length > 200 ? `${[...english].slice(0, 200).join("")}…` : english,
  );
  return `${principal} may ${listed(phrases, 3)}`;
}

export function duration(milliseconds: number): string {
  const units = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };
  const [unit, size] = Object.entries(units).find(([, size]) => milliseconds >= size) ?? [];
  return unit && size ? count(Math.round(milliseconds / size), unit) : "under a minute";
}

/** As in "ann" and "org acme". */
export function nameOf({ principal, kind }: OfHolder): string {
  return kind ? `${kind} ${principal}` : principal;
}

/** Whose calls a principal's or a group's grants and rules are about. */
export function agentOf(holder: OfHolder): string {
  return holder.kind ? `the agents of ${nameOf(holder)}` : `${holder.principal}'s agent`;
}
