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
  readonly #origin: URL | undefined;
  readonly #subdomains: boolean;
  readonly #segments: readonly string[];

  constructor(key: string) {
    const [, methods, scheme, star, host, path = "/"] = KEY.exec(key) ?? [];
    if (!methods || (host && !URL.canParse(scheme + host))) {
      throw new SpecError(
        'Expected a method and a URL with no query, such as "GET https://api.test/games/:id".',
      );
    }
    this.#methods =
      methods === "*" ? undefined : methods.split("|").map((method) => method.trim().toUpperCase());
    this.#origin = host ? new URL(scheme + host) : undefined;
    this.#subdomains = Boolean(star);
    this.#segments = host ? segmentsOf(path) : ["*"];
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

  /** The path's parameters, if the request fits. `loosely` compares as the most forgiving server would. */
  match(
    method: string,
    url: URL,
    segments: readonly string[],
    loosely = false,
  ): Record<string, string> | undefined {
    if (!(this.#methods?.includes(method) ?? true) || !this.#admits(url)) return undefined;
    const found: Record<string, string> = {};
    for (const [at, expected] of this.#segments.entries()) {
      const segment = segments[at];
      if (expected === "*") return found;
      if (!segment) return undefined;
      if (expected.startsWith(":")) found[expected.slice(1)] = segment;
      else if (loosely ? expected.toLowerCase() !== segment.toLowerCase() : expected !== segment)
        return undefined;
    }
    return segments.length === this.#segments.length ? found : undefined;
  }

  #admits({ protocol, port, hostname }: URL): boolean {
    const origin = this.#origin;
    if (!origin) return protocol === "http:" || protocol === "https:";
    const host = hostname.replace(/\.$/, "");
    const named = this.#subdomains ? host.endsWith(`.${origin.hostname}`) : host === origin.hostname;
    return named && protocol === origin.protocol && port === origin.port;
  }
}

/** Decoded, and without a trailing slash. */
export function segmentsOf(path: string): string[] {
  try {
    return path.replace(/\/$/, "").split("/").slice(1).map(decodeURIComponent);
  } catch {
    throw new SpecError("The path is not validly encoded.");
  }
}

/** The path as a server sees it that decodes before it splits, merges slashes and drops `;` parameters. */
export function looseSegments(segments: readonly string[]): string[] {
  const loose = segments
    .flatMap((segment) => segment.split(/[/\\]/))
    .map((part) => part.replace(/[;\0].*/s, ""));
  if (loose.includes("..")) throw new SpecError("The path has an encoded step up.");
  return loose.filter((segment) => segment && segment !== ".");
}
