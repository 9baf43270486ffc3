import { hash } from "node:crypto";
import type { Segmented } from "@ac4a/core";

const MARK = / (<<<sha256:[\w-]{43})$/;

/**
 * A command together with the text that a here-document or here-string feeds it, as one more word. The text may be
 * a whole program, so "always" on `python3 <<E` must not stand for every other.
 */
export function withInput(command: Segmented, input: string): Segmented {
  return withMark(command, `<<<sha256:${hash("sha256", input, "base64url")}`);
}

/** Reads a command back that `withInput` may have marked. */
export function readMarked(text: string, read: (words: string) => Segmented): Segmented {
  const [found, mark] = MARK.exec(text) ?? [];
  return found && mark ? withMark(read(text.slice(0, -found.length)), mark) : read(text);
}

function withMark(command: Segmented, mark: string): Segmented {
  return { ...command, parts: [...command.parts, mark] };
}
