import { isIPv4 } from "node:net";
import { SpecError } from "@ac4a/core";
import { decodeHTMLAttribute } from "entities/decode";
import { parse } from "tldts";
import type { Scheme } from "./url.ts";

// Link libraries prefer missing a link to marking plain text. A guard needs the opposite.
const LETTER = String.raw`[\p{L}\p{N}\p{M}\p{Cf}-]`;
const HOST = new RegExp(`(?<!${LETTER})${LETTER}+(?:\\.${LETTER}+)+`, "gu");
const SCHEME = /https?:(?=[/\\])/gi;
/** Some clients end a link at one of these, and others read on. */
const BREAK = /[()[\]{}'`|,;*’”]/;
const PUNCTUATION = "[-.,;:!?'’”…`*_~|)\\]}]";
const TRAILING = new RegExp(`(?<!${PUNCTUATION})(?!(?<=/)\\.\\.)${PUNCTUATION}+$`);
const MOST_IN_A_WORD = 100;

/** Every URL that a mail or chat client may make of the text. */
export function findLinks(text: string, scheme: Scheme): string[] {
  const words = [...new Set([text, rendered(text)])].flatMap((reading) => reading.split(/[\s<>"]+/));
  return [...new Set(words.flatMap((word) => linksInWord(word, scheme)))];
}

/** As Markdown or HTML shows it: `https&#58;//bad\.test` is a link there. */
function rendered(text: string): string {
  return decodeHTMLAttribute(text.replace(/\\([!-/:-@[-`{-~])/g, "$1"));
}

function linksInWord(word: string, scheme: Scheme): string[] {
  const starts = [...word.matchAll(SCHEME), ...[...word.matchAll(HOST)].filter(isSite)];
  if (starts.length > MOST_IN_A_WORD) {
    throw new SpecError(`The text has more than ${MOST_IN_A_WORD} links with no space between them.`);
  }
  const links: string[] = [];
  let end = 0;
  for (const { 0: start, index } of starts.sort((a, b) => a.index - b.index)) {
    const bare = !start.endsWith(":");
    if (bare && index < end) continue;
    const read = (link: string) => URL.parse((bare ? `${scheme}://` : "") + link.replace(TRAILING, ""));
    const rest = word.slice(index);
    const [head = ""] = rest.split(BREAK, 1);
    const short = read(head);
    const name = bare ? read(start) : null;
    const long = read(rest) ?? (bare ? null : URL.parse(rest));
    if (name && name.hostname !== short?.hostname) links.push(name.href);
    if (short) links.push(short.href);
    // A host with a break in it is two things, as in `ok.test,bad.test`, and each is found by itself.
    if (long && !((short ?? name) && BREAK.test(long.hostname))) links.push(long.href);
    end = index + (short ? head : start).length;
  }
  return links;
}

function isSite({ 0: name, index, input }: RegExpExecArray): boolean {
  const after = input[index + name.length];
  const inMailAddress =
    after === "@" || (input[index - 1] === "@" && /\w/.test(input[index - 2] ?? "") && after !== "/");
  if (inMailAddress) return false;
  const host = name.replace(TRAILING, "").toLowerCase();
  return host.startsWith("www.") || isIPv4(host) || parse(host, { extractHostname: false }).isIcann === true;
}
