import { SpecError } from "@ac4a/core";
import emailAddresses from "email-addresses";
import { shown } from "../shown.ts";

const MAX_ENTRY_LENGTH = 1000;
const PLAIN = /^(?:([\w.+-]+@[\w.-]+)|[\p{L}\d .'[\]-]*<([\w.+-]+@[\w.-]+)>)$/u;
/** Up to a comma or semicolon that is outside quotes and comments. */
const ENTRY = /((?:[^,;"()]|"(?:[^"\\]|\\.)*"|\([^()\\]*\))*)(?:[,;]|$)/y;
const GROUP_NAME = /^[\p{L}\d -]+:\s*/u;
/** A list may go on after a comma, on a line that cannot be a header or end the headers. */
const WRAP = /([,;])[ \t]*\r?\n(?=[ \t]*[^\s:][^\n:]*(?:\n|$))/g;

/** The bare addresses in a header's worth of recipients. */
export function recipientsOf(given: string): string[] {
  const line = given.trim().replace(WRAP, "$1");
  if (/[^\P{Cc}\t]|[\u2028\u2029]/u.test(line)) {
    throw new SpecError(
      "Recipients cannot contain a line break or a control character: it could start a header. Put commas between them.",
    );
  }
  const addresses: string[] = [];
  for (ENTRY.lastIndex = 0; ENTRY.lastIndex < line.length; ) {
    const entry = ENTRY.exec(line)?.[1]?.trim().replace(GROUP_NAME, "");
    if (entry === undefined)
      throw new SpecError("The recipients have a stray quote or a stray or nested bracket.");
    if (entry) addresses.push(addressOf(entry));
  }
  return addresses;
}

function addressOf(entry: string): string {
  if (entry.length > MAX_ENTRY_LENGTH) {
    throw new SpecError(`A recipient may have at most ${MAX_ENTRY_LENGTH} characters.`);
  }
  // The full grammar costs many times the rest of a call, and nearly every recipient is this simple.
  const plain = PLAIN.exec(entry);
  if (plain) return plain[1] ?? (plain[2] as string);
  const parsed = emailAddresses.parseOneAddress({ input: entry, rfc6532: true, atInDisplayName: true });
  if (parsed?.type !== "mailbox") {
    throw new SpecError(`${shown(entry)} is not a mail address. ${adviceOn(entry)}`);
  }
  // Mailers disagree over such entries, and one that splits at commas would write to the other address.
  const seen = entry.split(/[\s<>,;:"()]+/).filter((word) => word.includes("@"));
  if (seen.every((word) => word.toLowerCase() === parsed.address.toLowerCase())) return parsed.address;
  throw new SpecError(`${shown(entry)} is ambiguous: it can be read as more than one address.`);
}

function adviceOn(entry: string): string {
  if (/^(?:@|\*$|[\w-]+\.[\w.-]+$)/.test(entry)) return "In a permission, *@ok.test is everyone at a domain.";
  if (!entry.includes("@")) return "Give the address, and put a name that has a comma in quotes.";
  return "Write ann@ok.test or Ann <ann@ok.test>, with commas between several.";
}
