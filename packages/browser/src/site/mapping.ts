import {
  type Catalog,
  ConfigError,
  type Permission,
  quote,
  type Routes,
  type ThreadContext,
} from "@ac4a/core";
import { RouteTable } from "@ac4a/core/internal";
import { z } from "zod";
import { pagesAt } from "../page/address.ts";
import type { PagePlan, Reading } from "../page/plan.ts";
import { attributeElements, ElementRule, type Purpose, Unreadable } from "./element.ts";
import { type MappedPage, type Site, SiteSchema } from "./schema.ts";

const PATTERN = /^(https?:\/\/)(\*\.)?([^/\s*?#@]+)((?:\/[^\s*?#]*?)?)(\/\*)?$/i;

interface Page {
  readonly expression: string;
  /** Fits the origin of any address that the page can have. */
  readonly origin: RegExp;
  /** As the pattern has it, such as `/games/:id`. */
  readonly template: string;
  readonly options: MappedPage;
}

/** Site mappings, checked against the apps. A mistake in them fails here, before a browser starts. */
export class Mapping {
  readonly routes: RouteTable;
  readonly plans: PagePlan[] = [];
  readonly #pages: Page[] = [];
  readonly #rules: { rule: ElementRule; page: Page }[] = [];

  constructor(catalog: Catalog, sites: readonly unknown[], { drafts = false } = {}) {
    if (!Array.isArray(sites)) throw new ConfigError("sites: expected a list of site mappings.");
    const routes: Record<string, Routes[string]> = {};
    for (const [at, given] of sites.entries()) {
      const { data: site, error } = SiteSchema.safeParse(given);
      if (!site) throw new ConfigError(`sites[${at}] is not a site mapping.\n${z.prettifyError(error)}`);
      if (site.draft && !drafts)
        throw new ConfigError(
          `The mapping of ${quote(site.name)} is a draft. Review it, then remove "draft".`,
        );
      for (const [key, route] of Object.entries(site.routes)) {
        if (Object.hasOwn(routes, key)) throw new ConfigError(`Two sites have the route ${quote(key)}.`);
        if (/\swss?:/i.test(key) && !/\/\/[^/]+\/\*\s*$/.test(key))
          throw new ConfigError(
            `routes[${quote(key)}]: a WebSocket is checked by its origin. End it with /*.`,
          );
        routes[key] = route;
      }
      for (const [pattern, page] of Object.entries(site.pages ?? {})) this.#add(catalog, site, pattern, page);
    }
    this.routes = new RouteTable(catalog, routes);
  }

  /** The options of each page that is mapped at an address. */
  pagesAt(url: string): MappedPage[] {
    return [...pagesAt(this.#pages, url).keys()].map(({ options }) => options);
  }

  /** The path of the longest pattern that fits an address. It holds nothing but the mapping's own words. */
  pathAt(url: string): string {
    const templates = [...pagesAt(this.#pages, url).keys()].map(({ template }) => template);
    return templates.sort((a, b) => b.length - a.length)[0] ?? "/*";
  }

  /** The needs of the element that a page of `origin` describes with a key. A page speaks only for its own site. */
  async needs(purpose: Purpose, key: string, origin: string, context: ThreadContext): Promise<Permission[]> {
    const needs: Permission[] = [];
    for (const reading of JSON.parse(key) as Reading[]) {
      const { rule, page } = this.#rules[reading[0]] ?? {};
      if (!rule || !page?.origin.test(origin))
        throw new Unreadable("The page is not one of this site.", false);
      needs.push(...(await rule.needs(purpose, reading, context)));
    }
    return needs;
  }

  #add(catalog: Catalog, site: Site, pattern: string, options: MappedPage): void {
    const where = `${site.name}: pages[${quote(pattern)}]`;
    const { origin, path, template, parameters } = compilePattern(where, pattern.trim());
    const page = {
      expression: `^${origin}${path}$`,
      origin: new RegExp(`^${origin}$`, "i"),
      template,
      options,
    };
    const elements = [...(options.elements ?? []), ...(options.attributes ? attributeElements(catalog) : [])];
    const plans = elements.map((element, at) => {
      const place = { id: this.#rules.length, where: `${where}.elements[${at}]`, site, parameters };
      const rule = new ElementRule(catalog, element, place);
      this.#rules.push({ rule, page });
      return rule.plan;
    });
    const required = elements.flatMap(({ region, optional }) => (region && !optional ? region : []));
    // A site that has dropped its attributes would show everything.
    if (options.attributes === true) required.push("[data-ac4a-resource]");
    this.#pages.push(page);
    this.plans.push({
      pattern,
      expression: page.expression,
      anchors: [...new Set([...(options.anchors ?? []), ...required])],
      regions: [...new Set(elements.flatMap(({ region }) => region ?? []))],
      elements: plans,
    });
  }
}

function compilePattern(where: string, pattern: string) {
  if (pattern === "*") return { origin: "https?://[^/]+", path: "(?:/.*)?", template: "/*", parameters: [] };
  const [, scheme = "", subdomains, host, path = "", rest] = PATTERN.exec(pattern) ?? [];
  if (!host || !URL.canParse(scheme + host) || /[{}]|\/:(?![A-Za-z_]\w*(\/|$))/.test(path))
    throw new ConfigError(`${where}: Expected a URL with no query, such as "https://app.test/games/:id".`);
  const literal = (text: string) => text.replace(/[^\w-]/g, "\\$&");
  const url = new URL(scheme + host + path);
  const segments = url.pathname.split("/").filter(Boolean);
  const fixed = segments.map((segment) => (segment.startsWith(":") ? "/([^/]+)" : `/${literal(segment)}`));
  return {
    origin: `${url.protocol}//${subdomains ? "[^/]+\\." : ""}${literal(url.host)}`,
    path: fixed.join("") + (rest ? "(?:/.*)?" : ""),
    template: path + (rest ?? "") || "/",
    parameters: segments.flatMap((segment) => (segment.startsWith(":") ? segment.slice(1) : [])),
  };
}
