import { quote, SpecError } from "../errors.ts";

const KEY =
  /^\s*(\*|[a-z]+(?:\s*\|\s*[a-z]+)*)\s+(?:\*|((?:https?|wss?):\/\/)(\*\.)?([^/\s*?#@]+)(\/[^\s?#]*)?)\s*$/i;
const RESERVED = ["method", "url", "query", "body"];

/** `GET https://api.test/games/:id`. A path may end in `*`, a host may start with `*.`, and either part may be `*`. */
export class RoutePattern {
  /** Lower is more specific: a literal before a parameter before `*`, from the left. */
  readonly rank: string;
  readonly parameters: readonly string[];
  readonly #methods: readonly string[] | undefined;
  readonly #origin: Origin | undefined;
  readonly #subdomains: boolean;
  readonly #segments: readonly string[];
  readonly #lowerCase: readonly string[];

  constructor(key: string) {
    const [, methods, scheme, star, host, path = "/"] = KEY.exec(key) ?? [];
    if (!methods || (host && !URL.canParse(scheme + host))) {
      throw new SpecError(
        'Expected a method and a URL with no query, such as "GET https://api.test/games/:id".',
      );
    }
    this.#methods =
      methods === "*" ? undefined : methods.split("|").map((method) => method.trim().toUpperCase());
    this.#origin = host ? originOf(new URL(scheme + host)) : undefined;
    this.#subdomains = Boolean(star);
    this.#segments = host ? segmentsOf(path) : ["*"];
    this.#lowerCase = this.#segments.map((segment) => segment.toLowerCase());
    if (
      this.#segments.some(
        (segment, at) => segment.includes("*") && (segment !== "*" || at < this.#segments.length - 1),
      )
    ) {
      throw new SpecError("* stands only as the last segment of a path.");
    }
    const odd = this.#segments.find((segment) => /[{}]|^:(?!\w+$)/.test(segment));
    if (odd) throw new SpecError(`A parameter is a whole segment, such as :id, but got ${quote(odd)}.`);
    this.parameters = this.#segments.flatMap((segment) => (segment.startsWith(":") ? segment.slice(1) : []));
    const taken = this.parameters.find(
      (name, at) => RESERVED.includes(name) || this.parameters.indexOf(name) < at,
    );
    if (taken) throw new SpecError(`The name ${quote(taken)} is taken. Choose another for this parameter.`);
    const kinds = this.#segments.map((segment) => (segment === "*" ? 2 : Number(segment.startsWith(":"))));
    this.rank = `${!host ? 9_999 : star ? 9_000 - host.length : 1_000}${kinds.join("")} ${this.#methods ? 0 : 1}`;
  }

  get fields(): string[] {
    return [...this.parameters, ...RESERVED];
  }

  /** `loosely` compares as the most forgiving server would, and takes segments in lower case. */
  fits(method: string, origin: Origin, segments: readonly string[], loosely = false): boolean {
    const pattern = loosely ? this.#lowerCase : this.#segments;
    for (let at = 0; at < pattern.length; at++) {
      const expected = pattern[at] as string;
      if (expected === "*") return this.#admits(method, origin);
      if (expected[0] === ":" ? !segments[at] : expected !== segments[at] || !expected) return false;
    }
    return segments.length === pattern.length && this.#admits(method, origin);
  }

  /** Of a path that fits. */
  parametersOf(segments: readonly string[]): Record<string, string> {
    return Object.fromEntries(
      this.parameters.map((name) => [name, segments[this.#segments.indexOf(`:${name}`)] as string]),
    );
  }

  #admits(method: string, { protocol, port, host }: Origin): boolean {
    const origin = this.#origin;
    if (!(this.#methods?.includes(method) ?? true)) return false;
    if (!origin) return protocol === "http:" || protocol === "https:";
    const named = this.#subdomains ? host.endsWith(`.${origin.host}`) : host === origin.host;
    return named && protocol === origin.protocol && port === origin.port;
  }
}

interface Origin {
  readonly protocol: string;
  readonly host: string;
  readonly port: string;
}

export function originOf({ protocol, hostname, port }: URL): Origin {
  return { protocol, host: hostname.replace(/\.$/, ""), port };
}

/** Decoded, and without a trailing slash. */
export function segmentsOf(path: string): string[] {
  try {
    return path.replace(/\/$/, "").split("/").slice(1).map(decodeURIComponent);
  } catch {
    throw new SpecError("The path is not validly encoded.");
  }
}

/** The path as a server sees it that decodes before it splits, ignores case, merges slashes and drops `;` parameters. */
export function looseSegments(segments: readonly string[]): string[] {
  const loose = segments
    .flatMap((segment) => segment.split(/[/\\]/))
    .map((part) => part.replace(/[;\0].*/s, "").toLowerCase());
  if (loose.includes("..")) throw new SpecError("The path has an encoded step up.");
  return loose.filter((segment) => segment && segment !== ".");
}
