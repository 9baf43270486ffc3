import { visible } from "@ac4a/core/visible";

/** The words of a name in any of the usual cases, in lower case. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z0-9])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? [];

/** As a literal or in a comment, the server's text is one line with nothing unseen. */
export const literal = (text: string) => visible(JSON.stringify(text));
