import { ConfigError } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { guardBrowser, type MappedElement, type Site } from "../index.ts";
import { DOC, docsGuard } from "../test/site.ts";
import { Mapping } from "./mapping.ts";

const thread = docsGuard().thread("ann", "chat-1");
const ORIGIN = "https://docs.test";

const siteOf = (element: object, more = {}) =>
  ({ name: "Docs", routes: {}, pages: { [`${ORIGIN}/:folder`]: { elements: [element] } }, ...more }) as Site;

test.each([
  ["a draft", siteOf(DOC, { draft: true }), "is a draft"],
  ["a misspelt key", siteOf({ ...DOC, regoin: "ul" }), "regoin"],
  ["an entry that needs nothing", siteOf({ selector: "p" }), "Expected see, use or both"],
  ["an unknown app", siteOf({ selector: "p", see: "read Dogs:Doc(1)" }), "elements[0].see"],
  ["an unknown variable", siteOf({ ...DOC, see: "read Docs:Doc($di)" }), "Choose from: id, folder"],
  ["a whole date", siteOf({ ...DOC, values: { id: { as: "date" } } }), "id.year"],
  ["a broken expression", siteOf({ ...DOC, values: { id: { match: "(" } } }), "regular expression"],
  ["an unknown zone", siteOf(DOC, { timeZone: "Mars" }), "time zone"],
  ["a * inside a path", siteOf(DOC, { pages: { [`${ORIGIN}/*/a`]: {} } }), "games/:id"],
  ["a pattern with braces", siteOf(DOC, { pages: { [`${ORIGIN}/{id}`]: {} } }), "games/:id"],
  ["a WebSocket's path", siteOf(DOC, { routes: { "GET wss://docs.test/live": [] } }), "by its origin"],
])("%s is refused before a browser starts", async (_, site, message) => {
  const started = guardBrowser(thread, { sites: [site], executablePath: "/no/such/chromium" });
  await expect(started).rejects.toThrow(ConfigError);
  await expect(started).rejects.toThrow(message);
});

test("a missing Chromium is named", async () => {
  await expect(guardBrowser(thread, { sites: [], executablePath: "/no/such/chromium" })).rejects.toThrow(
    "no Chromium at /no/such/chromium",
  );
});

const needsOf = (element: Omit<MappedElement, "selector">, raw: string, origin = ORIGIN) =>
  new Mapping(thread.catalog, [siteOf({ selector: "p", see: "read Docs:Doc($id)", ...element })])
    .needs("see", JSON.stringify([[0, ["inbox"], raw]]), origin, {})
    .then((needs) => needs.map(String));

test("a value is matched, split and converted, and is always a literal", async () => {
  expect(await needsOf({ values: { id: { split: "/", index: -1 } } }, "/docs/\n a ")).toEqual([
    "read Docs:Doc(a)",
  ]);
  expect(
    await needsOf({ values: { id: { match: "To: (.*)", split: ",", as: "lowercase" } } }, "To: A, B"),
  ).toEqual(["read Docs:Doc(a)", "read Docs:Doc(b)"]);
  expect(await needsOf({ values: { id: {} } }, "a|b")).toEqual(['read Docs:Doc("a|b")']);
  await expect(needsOf({ values: { id: {} } }, " ")).rejects.toThrow("is empty");
  await expect(needsOf({ values: { id: {} }, see: "read Docs:Amount($id)" }, "SECRET")).rejects.toThrow(
    /^The values of "p" do not fit its permission\.$/,
  );
});

test("a page cannot speak for another site", async () => {
  await expect(needsOf({ values: { id: {} } }, "a", "https://docs.test.evil.test")).rejects.toThrow(
    "not one of",
  );
});

const pages = {
  [`${ORIGIN}/*`]: { anchors: ["any"] },
  [`${ORIGIN}/wallet`]: { anchors: ["wallet"] },
  [`${ORIGIN}/wiki?action=edit&page=:page`]: { anchors: ["edit"] },
  [`${ORIGIN}/app#/mail/:id`]: { anchors: ["mail"] },
  "https://raw.test/files/:path*": { anchors: ["files"] },
  "https://*.docs.test/café/:id": { anchors: ["café"] },
};
const mapping = new Mapping(thread.catalog, [{ name: "Docs", routes: {}, pages }]);
const pagesAt = (url: string) => mapping.pagesAt(url).flatMap(({ anchors = [] }) => anchors);

test.each([
  [ORIGIN, ["any"]],
  [`${ORIGIN}./wallet/?a=1#b`, ["any", "wallet"]],
  ["https://a.b.docs.test/café/1", ["café"]],
  [`${ORIGIN}/wiki?page=a&action=edit`, ["any", "edit"]],
  [`${ORIGIN}/wiki?page=a&action=view`, ["any"]],
  [`${ORIGIN}/wiki?page=a&action=EDIT`, []],
  [`${ORIGIN}/wiki?page=a&page=b&action=edit`, []],
  [`${ORIGIN}/wiki?page=a&action=view&action=edit`, []],
  [`${ORIGIN}/app#!/mail/7/?x=1`, ["any", "mail"]],
  [`${ORIGIN}/app#/other`, ["any"]],
  [`${ORIGIN}/app#/MAIL/7`, []],
  ["https://raw.test/files/a/b", ["files"]],
  ["https://docs.test:8443/wallet", []],
  ["https://evil.test/.docs.test/café/1", []],
  ["https://docs.test.evil.test/wallet", []],
])("the pages at %s are %j", (url, found) => expect(pagesAt(url)).toEqual(found));

test("no other spelling of a path opens it under a wider pattern alone", async () => {
  const letter = (plain: string) =>
    fc.constantFrom(plain, plain.toUpperCase(), `%${plain.charCodeAt(0).toString(16)}`);
  const word = fc.tuple(...[..."wallet"].map(letter)).map((letters) => letters.join(""));
  const before = fc.constantFrom("/", "//", "/%2F", "/x/..%2F", "/.%2F");
  await fc.assert(
    fc.property(before, word, fc.constantFrom("", "/", ";x", "%2F", "%00"), (start, name, end) => {
      expect([[], ["any", "wallet"]]).toContainEqual(pagesAt(ORIGIN + start + name + end));
    }),
  );
});
