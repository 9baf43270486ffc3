import * as fc from "fast-check";
import { expect, test } from "vitest";
import { docsGuard } from "../test/site.ts";
import { draftSite, findList } from "./draft.ts";
import { Mapping } from "./mapping.ts";

const ORIGIN = "https://docs.test";
const { catalog } = docsGuard();
const home = { method: "GET", url: `${ORIGIN}/`, type: "document", isPage: true };

test("ids become parameters, assets share a route, and what writes or lists waits for a permission", () => {
  const seen = (method: string, path: string, type: string, more = {}) => ({
    method,
    url: ORIGIN + path,
    type,
    ...more,
  });
  const { site, leftOut } = draftSite("Docs", [
    home,
    seen("GET", "/docs/7?token=x", "document", { isPage: true }),
    seen("GET", "/docs/8", "document", { isPage: true }),
    seen("GET", "/static/js/app.js", "script"),
    seen("GET", "/static/app.css", "stylesheet"),
    seen("GET", "/uploads/scan.png", "image"),
    seen("GET", "/api/v1/docs", "fetch", { list: findList({ total: 1, data: { items: [{ id: 1 }] } }) }),
    seen("DELETE", "/api/v1/docs/7/notes/cus_N4fj39dk", "fetch"),
    { method: "GET", url: "wss://live.docs.test/socket?id=1", type: "websocket" },
    { method: "POST", url: "https://tracker.test/hit", type: "ping" },
  ]);
  expect(site.routes).toEqual({
    [`GET ${ORIGIN}/`]: [],
    [`GET ${ORIGIN}/docs/:id`]: [],
    [`GET ${ORIGIN}/static/*`]: [],
    [`GET ${ORIGIN}/uploads/scan.png`]: [],
    [`GET ${ORIGIN}/api/v1/docs`]: { needs: [], each: "TODO", list: "data.items" },
    [`DELETE ${ORIGIN}/api/v1/docs/:id/notes/:id2`]: "TODO",
    "GET wss://live.docs.test/*": { needs: [], each: "TODO", send: "TODO" },
  });
  expect([Object.keys(site.pages ?? {}), leftOut]).toEqual([
    [`${ORIGIN}/`, `${ORIGIN}/docs/:id`],
    ["https://tracker.test"],
  ]);
  expect(() => new Mapping(catalog, [site], { drafts: true })).toThrow("routes[");
});

test("a draft maps the page that it was made from", async () => {
  const segment = fc
    .string({ minLength: 1, unit: fc.constantFrom(..."aB7-_:*{é ") })
    .filter((text) => text.trim() !== "");
  await fc.assert(
    fc.asyncProperty(fc.array(segment, { maxLength: 4 }), async (segments) => {
      const { href: url } = new URL(`${ORIGIN}/${segments.map(encodeURIComponent).join("/")}`);
      const mapping = new Mapping(catalog, [draftSite("Docs", [{ ...home, url }]).site], { drafts: true });
      expect((await mapping.routes.route({ method: "GET", url, headers: new Headers() })).mapped).toBe(true);
      expect(mapping.pagesAt(url)).toHaveLength(1);
    }),
  );
});
