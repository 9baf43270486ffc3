import { ConfigError, checkOptions, configure, SpecError, unknownName } from "../errors.ts";
import { parseExactly, parseToRewrite } from "../exact-json.ts";
import type { Admission } from "../guard/admission.ts";
import type { Catalog } from "../resources/parse.ts";
import { holesOf, propertyOf } from "../resources/template.ts";
import { type Needs, type SignatureOptions, spellOut, ToolSignature } from "../signatures/signature.ts";
import { type Body, checkBodySize } from "./request-bytes.ts";
import { checkSpelling, mayNotSet, readBody, readPairs } from "./request-data.ts";
import { looseSegments, originOf, RoutePattern, segmentsOf } from "./route-pattern.ts";

/** What a route's needs are made from. Each `:name` of its path is a field too. */
export interface RouteArguments {
  readonly method: string;
  readonly url: string;
  readonly query: Readonly<Record<string, unknown>>;
  /** A body that is neither JSON nor a form has no fields. */
  readonly body: Readonly<Record<string, unknown>>;
  readonly [parameter: string]: unknown;
}

export interface RouteOptions extends Pick<SignatureOptions<RouteArguments>, "resolve" | "show" | "each"> {
  readonly needs: Needs<RouteArguments>;
  /** Where the list for `each` is in the response, such as `data.items`. By default the response is the list. */
  readonly list?: string;
}

/** Needs by method and URL pattern: `{ "DELETE https://api.test/games/:id": "write Game:GameId($id)" }`. */
export type Routes = Readonly<Record<string, Needs<RouteArguments> | RouteOptions>>;

export interface HttpRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: Headers;
  readonly body?: Body | undefined;
}

/** A request as a call: `thread.admit(tool, args, { signature })`. An unmapped one's signature refuses it. */
export interface RoutedCall {
  /** The route's key, which unlike the URL holds no secrets. */
  readonly tool: string;
  readonly args: RouteArguments | undefined;
  readonly signature: ToolSignature;
  readonly mapped: boolean;
  /** Cuts the JSON of a successful response down to the admitted items, if the route has `each`. */
  filter(admission: Admission, json: string): Promise<{ json: string; withheld: number }>;
}

interface Route {
  readonly pattern: RoutePattern;
  readonly signature: ToolSignature;
  readonly list: readonly string[];
  /** The fields of the query and the body that its templates read. */
  readonly fields: readonly (readonly string[])[];
}

/** With one of these a server may act on another method, host or path than the one that was checked. */
const OVERRIDES = [
  "host",
  "x-http-method-override",
  "x-http-method",
  "x-method-override",
  "x-original-url",
  "x-rewrite-url",
];

/** Routes, checked against the apps. The most specific one that fits a request maps it. */
export class RouteTable {
  readonly #catalog: Catalog;
  readonly #routes: readonly Route[];

  constructor(catalog: Catalog, routes: Routes) {
    if (typeof routes !== "object" || !routes) throw new ConfigError("routes: expected an object.");
    this.#catalog = catalog;
    this.#routes = Object.entries(routes)
      .map(([key, route]) => compile(catalog, key, route))
      .sort((a, b) => (a.pattern.rank < b.pattern.rank ? -1 : Number(a.pattern.rank > b.pattern.rank)));
  }

  async route(request: HttpRequest): Promise<RoutedCall> {
    const method = request.method.toUpperCase();
    const url = new URL(request.url);
    try {
      const { route, parameters } = this.#find(method, url);
      checkBodySize(request.body?.length ?? 0);
      const query = readPairs(url.searchParams);
      const body = ((await readBody(request.body, request.headers)) ?? {}) as RouteArguments["body"];
      const overridden = (name: string) => (request.headers.get(name) ?? url.host) !== url.host;
      const override =
        OVERRIDES.find(overridden) ?? ((query._method ?? body._method) !== undefined && "_method");
      if (override) throw mayNotSet(override);
      const args = { ...parameters, method, url: url.href, query, body };
      const { signature, list, fields } = route;
      checkFields(args, fields);
      return {
        tool: signature.name,
        args,
        signature,
        mapped: true,
        filter: (...given) => filter(list, ...given),
      };
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      return this.refusal(method, url, error);
    }
  }

  /** A call that is refused for this reason, so that the refusal is recorded like any other. */
  refusal(method: string, { protocol, host }: URL, reason: SpecError): RoutedCall {
    const tool = `${method} ${protocol}//${host}`;
    const signature = new ToolSignature(this.#catalog, tool, () => Promise.reject(reason));
    return { tool, args: undefined, signature, mapped: false, filter: (...given) => filter([], ...given) };
  }

  #find(method: string, url: URL): { route: Route; parameters: Record<string, string> } {
    const segments = segmentsOf(url.pathname);
    const origin = originOf(url);
    const route = this.#routes.find(({ pattern }) => pattern.fits(method, origin, segments));
    if (!route) throw new SpecError("No route maps this method and path.");
    const loose = looseSegments(segments);
    const rival = this.#routes.find(({ pattern }) => pattern.fits(method, origin, loose, true));
    if (rival && rival !== route) throw new SpecError("Some servers would take this path for another route.");
    return { route, parameters: route.pattern.parametersOf(segments) };
  }
}

function compile(catalog: Catalog, key: string, route: Routes[string]): Route {
  const where = `routes[${JSON.stringify(key)}]`;
  const pattern = configure(where, () => new RoutePattern(key));
  const { list, ...options } = spellOut(route as Needs) as SignatureOptions & Pick<RouteOptions, "list">;
  checkOptions(where, options, ["needs", "resolve", "show", "each", "list"]);
  if (list !== undefined && !options.each) throw new ConfigError(`${where}: list goes with each.`);
  const signature = new ToolSignature(catalog, key.trim(), options, where, pattern.fields);
  const paths = signature.needs?.templates?.flatMap(holesOf).map(({ path }) => path) ?? [];
  for (const [root = ""] of options.resolve ? [] : paths) {
    if (!pattern.fields.includes(root))
      throw new ConfigError(`${where}: ${unknownName("variable", root, pattern.fields)}`);
  }
  const fields = paths.filter(([root]) => root === "query" || root === "body");
  return { pattern, signature, list: list?.split(".") ?? [], fields };
}

function checkFields(args: RouteArguments, fields: Route["fields"]): void {
  for (const path of fields) {
    const [root = "", name = ""] = path;
    checkSpelling(args[root], path, 1);
    // Rails and PHP merge the query and the body into one set of parameters.
    const other = root === "body" ? "query" : "body";
    const [value, twin] = [root, other].map((part) => propertyOf(Object(args[part]), name));
    if (
      twin === undefined ||
      (typeof twin !== "object" && typeof value !== "object" && `${twin}` === `${value}`)
    )
      continue;
    if (!fields.some((each) => each[0] === other && each[1] === name))
      throw mayNotSet(`${name} in its ${other}`);
  }
}

async function filter(list: readonly string[], admission: Admission, json: string) {
  if (!admission.hasItems) return { json, withheld: 0 };
  const listIn = (data: unknown) => list.reduce((holder, name) => Object(holder)[name], data);
  let items: unknown;
  try {
    items = listIn(parseExactly(json));
  } catch {
    // What is not a list is refused below.
  }
  const { value, withheld } = await admission.show(Array.isArray(items) ? items : {});
  if (!withheld) return { json, withheld };
  const [all, kept, response] = [items as unknown[], value as unknown[], parseToRewrite(json)];
  const written = listIn(response) as unknown[];
  let count = 0;
  for (const [at, item] of all.entries()) if (item === kept[count]) written[count++] = written[at];
  written.length = count;
  return { json: JSON.stringify(response), withheld };
}
