import { type Segmented, type SegmentSyntax, SpecError } from "@ac4a/core";
import { checkWildcard, hostSegments, printHost } from "../hosts.ts";

// No message here repeats the URL, which may hold a password or a token.
export const urlSyntax: SegmentSyntax = {
  expected: "an http or https URL",

  read({ text, exact, quoted }, source) {
    const url = parseUrl(text);
    if (url.username || url.password || url.search) {
      throw new SpecError("A permission cannot depend on a URL's query or credentials. Leave them out.");
    }
    if (!exact && source === "typed") checkWildcard(hostOf(url));
    if (!exact && !quoted && url.pathname.includes("*")) {
      throw new SpecError(
        "A URL covers the paths below it, so leave out the *. In quotes it is a character.",
      );
    }
    return segmentsOf(url, exact);
  },

  literal: (text) => segmentsOf(parseUrl(text), true),

  print(host) {
    const { parts, exact } = host.next as Segmented;
    const [scheme, port] = (host.parts[0] as string).split(":");
    const path = parts.length ? `/${parts.join("/")}` : "";
    const text = `${scheme}://${printHost(host)}${port && `:${port}`}${path}`;
    return { text, exact, quoted: !exact && path.includes("*") };
  },
};

function parseUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === "https:" || url?.protocol === "http:") return url;
  throw new SpecError("Expected a valid URL that starts with https:// or http://.");
}

function segmentsOf(url: URL, exact: boolean): Segmented {
  const host = hostOf(url);
  const path = url.pathname;
  const parts = (path.includes("%") ? path.replace(/%[\da-f]{2}|%/gi, respell) : path).slice(1).split("/");
  while (!exact && parts.at(-1) === "") parts.pop();
  const doubt = /[%;]|\/\//.test(path) ? firstInDoubt(parts) : -1;
  const doubtFrom = exact && doubt >= 0 && !host.includes("*") ? doubt : undefined;
  return hostSegments(url.protocol + url.port, host, !exact, { parts, exact, doubtFrom });
}

/** One spelling for each machine, so that a rule about it cannot be sidestepped. */
function hostOf({ hostname }: URL): string {
  const mapped = /^\[::ffff:(\w+):(\w+)\]$/.exec(hostname);
  if (mapped) return new URL(`http://0x${mapped[1]}${mapped[2]?.padStart(4, "0")}`).hostname;
  const host = hostname.endsWith(".") ? hostname.slice(0, -1) : hostname;
  if (/^$|^\.|\.\.|\.$/.test(host)) throw new SpecError("The URL's host has an empty label.");
  return host;
}

/** Servers decode escapes before they look for a resource, so `%61dmin` is `admin`. */
function respell(written: string): string {
  if (written === "%") return "%25";
  const character = decode(written);
  return /[\w.~-]/.test(character) ? character : written.toUpperCase();
}

function decode(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Servers differ over `//`, `%2F` and `;`, and a proxy in front may decode once more. */
function firstInDoubt(parts: readonly string[]): number {
  const decoded = parts.map((part) => decode(decode(part)));
  if (decoded.some((part) => /(^|[/\\])\.\.($|[/\\;])/.test(part))) {
    throw new SpecError("The URL's path is ambiguous: it hides a .. that some servers follow.");
  }
  return decoded.findIndex((part, at) => (part ? /[/\\;]/.test(part) : at < parts.length - 1));
}
