import { domainToASCII, domainToUnicode } from "node:url";
import { type Segmented, type SegmentSyntax, SpecError } from "@ac4a/core";
import { checkWildcard, hostSegments, printHost } from "../hosts.ts";
import { shown } from "../shown.ts";
import { recipientsOf } from "./recipients.ts";

/** No quotes, and neither % nor !, with which a server relays to another domain. */
const MAILBOX = /^[\w#$&'*+/=?^`{|}~.\p{L}\p{M}\p{N}-]+$/u;
const DOMAIN = /^[a-z\d*_-]+(?:\.[a-z\d*_-]+)*$/;

export const addressSyntax: Required<SegmentSyntax> = {
  expected: "a mail address",

  read({ text, exact }, source) {
    const [mailbox, domain] = halvesOf(source === "stored" ? text : onlyRecipient(text));
    if (!exact && source === "typed") checkWildcard(domain);
    if (!exact && mailbox !== "*" && mailbox.includes("*")) {
      throw new SpecError("Before the @, * stands alone for every mailbox, as in *@ok.test.");
    }
    return segmentsOf([mailbox, domain], !exact);
  },

  literal: (text) => segmentsOf(halvesOf(onlyRecipient(text)), false),

  split: (text) => recipientsOf(text).map((address) => segmentsOf(halvesOf(address), false)),

  print(domain) {
    const mailbox = domain.next as Segmented;
    const text = `${mailbox.parts[0] ?? "*"}@${printHost(domain)}`;
    // An address has nothing below it, so only a * that is a plain character needs the mark.
    return { text, exact: domain.exact && mailbox.exact && text.includes("*") };
  },
};

function onlyRecipient(text: string): string {
  const [address, ...others] = recipientsOf(text);
  if (address && !others.length) return address;
  throw new SpecError("Expected one address. In a permission, put | between several.");
}

function segmentsOf([mailbox, domain]: [string, string], wildcards: boolean): Segmented {
  const exact = !(wildcards && mailbox === "*");
  return hostSegments("@", domain, wildcards, { parts: exact ? [mailbox] : [], exact });
}

function halvesOf(address: string): [mailbox: string, domain: string] {
  const at = address.lastIndexOf("@");
  const [mailbox, domain] = [lowerCase(address.slice(0, at)), toAscii(lowerCase(address.slice(at + 1)))];
  if (at > 0 && MAILBOX.test(mailbox) && DOMAIN.test(domain)) return [mailbox, domain];
  throw new SpecError(`${shown(address)} is not a plain mail address, such as ann@ok.test.`);
}

/** Of ASCII only: the Kelvin sign would become k, and name another mailbox. */
function lowerCase(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** A name that IDNA would first rewrite, such as one in full-width letters, is not the same to every mailer. */
function toAscii(domain: string): string {
  if (DOMAIN.test(domain)) return domain;
  const ascii = domainToASCII(domain);
  return domainToUnicode(ascii) === domain.toLowerCase() ? ascii : "";
}
