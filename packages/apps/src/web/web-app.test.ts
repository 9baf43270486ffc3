import { createGuard, memoryStore, PermissionSet, parsePermission, SpecError } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { webApp } from "./web-app.ts";

const Web = webApp();
const grant = (url: string) => parsePermission([Web], `read Web:Url(${url})`);
const covers = (held: string, url: string) =>
  new PermissionSet([Web], [grant(held)]).covers(Web.read.Url(url));

test.each([
  ["https://*.ok.test/docs", "https://a.b.ok.test/docs/x", true],
  ["https://*.ok.test/docs", "https://a.ok.test/docs2", false],
  ["https://*.ok.test", "https://ok.test", false],
  ["https://*.ok.test", "https://notok.test", false],
  ["https://ok.test", "https://ok.test:8443", false],
  ["https://ok.test", "https://bad.test\\@ok.test", false],
  ["https://ok.test", " https://ok.test./\r\n", true],
  ["HTTPS://Bücher.test/docs/", "https://xn--bcher-kva.test/%64ocs", true],
  ["https://ok.test/Docs", "https://ok.test/docs", false],
  ["https://ok.test/docs", "https://ok.test/docs%2Fa", false],
  ["https://ok.test/docs", "https://ok.test/docs/@a%2fb", true],
  ['"https://ok.test/wiki/A_(b)"', "https://ok.test/wiki/A_%28b%29", true],
  ["https://ok.test/%40types#top", "https://ok.test/@types/node", true],
  ["http://127.0.0.1:81", "http://0x7f.1:81/", true],
  ["http://127.0.0.1", "http://[::ffff:127.0.0.1]/", true],
  ["=https://ok.test/a", "https://ok.test/a/", false],
  ["https://ok.test", "http://ok.test", false],
  ["https://ok.test", "http://ok.test:443", false],
  ["ok.test/docs", "http://ok.test/docs/a", true],
  ["ok.test/docs", "https://ok.test/docs/a", true],
  ["ok.test/docs", "https://ok.test/admin", false],
  ["ok.test", "https://ok.test:8443", false],
  ["ok.test", "https://a.ok.test", false],
  ["*.ok.test:8080", "http://a.ok.test:8080", true],
])("%s covers %j: %s", (held, url, allowed) => {
  expect(covers(held, url)).toBe(allowed);
});

test.each([
  "..%2fadmin",
  "%2e%2e%5cadmin",
  "..;/admin",
  "%252e%252e/admin",
  "a%2F..%2F..%2Fadmin",
  "..%20/admin",
  "..%00",
  ".%09./admin",
  "..%3F",
  "%25252e%25252e/admin",
])("the hidden way up in %s is refused", (path) =>
  expect(() => Web.read.Url(`https://ok.test/docs/${path}`)).toThrow("hides a .."),
);

test.each(["//admin", "/admin%2Fusers", "/admin;a", "/%61dmin"])("a rule about /admin meets %s", (path) => {
  const [[rule], [need]] = [
    grant("https://ok.test/admin").steps,
    Web.read.Url(`https://ok.test${path}`).steps,
  ];
  expect(rule?.node.domain.intersect(rule.items?.[0], need?.items?.[0])).toBeDefined();
});

test.each([
  ["https://*.com", "public suffix"],
  ["https://*.co.uk", "public suffix"],
  ["https://*.github.io", "public suffix"],
  ["https://*.test.", "public suffix"],
  ["https://*", "subdomains of a name"],
  ["https://*ok.test", "subdomains of a name"],
  ["https://ok.test/docs/*", "leave out the *"],
  ["https://ok.test/?user=ann", "query"],
  ["https://ok.test/#/docs", "follows #"],
  ["10.0.0.0/8", "range of addresses"],
  ["https://ok.test@bad.test", "credentials"],
  ["htps://ok.test", "starts with https://"],
  ["docs", "starts with https://"],
  ["*.com", "public suffix"],
  ["ok.test:443", "belongs to one scheme"],
  ["ok.test:080", "belongs to one scheme"],
])("a grant of %s is an error", (url, cause) => {
  expect(() => grant(url)).toThrow(cause);
});

test("a URL is covered only if fetch would stay inside the grant, and its need parses back", async () => {
  const bits = [
    "ok.test",
    "bad.test",
    "a.",
    "*.",
    "/docs",
    "/docs/",
    ...'/\\@:?#.%*|(;\t"',
    "..",
    "%2e",
    "%2f",
    "%2a",
    "%7c",
    "443",
  ];
  const start = fc.constantFrom("https://", "https://a.ok.test", "https://a.ok.test/docs/", "HTTPS:");
  let covered = 0;
  const property = fc.property(start, fc.string({ unit: fc.constantFrom(...bits), maxLength: 6 }), (a, b) => {
    try {
      Web.read.Url(a + b);
    } catch (error) {
      expect(error).toBeInstanceOf(SpecError);
      return;
    }
    const need = Web.read.Url(a + b);
    expect(parsePermission([Web], String(need)).steps).toEqual(need.steps);
    const { origin, pathname } = new URL(a + b);
    const inside = /^https:\/\/[^:]+\.ok\.test\.?$/.test(origin) && /^\/docs($|\/)/.test(pathname);
    expect(covers("https://*.ok.test/docs", a + b)).toBe(inside);
    covered += Number(inside);
  });
  await fc.assert(property, { numRuns: 2000 });
  expect(covered).toBeGreaterThan(100);
});

test.each(["ok.test", "=ok.test/a", "*.ok.test:8080/docs", "localhost:3000", "[::1]", "127.0.0.1"])(
  "a grant of %s is printed as it was written",
  (url) => expect(String(grant(url))).toBe(`read Web:Url(${url})`),
);

test("a rule without a scheme binds both", async () => {
  const guard = createGuard({
    apps: [Web],
    store: memoryStore(),
    tools: { get: "read Web:Url($url)" },
    grants: ["read Web:Url(?)"],
    policy: "rule keep_out: forbid read Web:Url(ok.test/admin) except Web:Url(https://ok.test/admin/help)",
  });
  const allowed = async (url: string) => (await guard.thread("ann", "chat").check("get", { url })).allowed;
  const urls = [
    "http://ok.test/admin/help",
    "https://ok.test//admin",
    "https://ok.test/admin/help",
    "http://ok.test",
  ];
  expect(await Promise.all(urls.map(allowed))).toEqual([false, false, true, true]);
  await guard.close();
});

test.each([
  ["www.ok.test", "https://www.ok.test/"],
  [" OK.test:8443/a\n", "https://ok.test:8443/a"],
  ["localhost:3000", "https://localhost:3000/"],
  ["http://ok.test", "http://ok.test/"],
  ["http:80", "http://0.0.0.80/"],
])("with a default scheme, the argument %j is checked and located as %s", (given, url) => {
  const Lenient = webApp({ defaultScheme: "https" });
  expect([String(Lenient.read.Url(given)), Lenient.locate(given)]).toEqual([`read Web:Url(=${url})`, url]);
});

test.each([
  "file:1",
  "/etc/passwd",
  "../a.b",
  "//ok.test",
  "mailto:a@ok.test",
  "ok.test@bad.test",
  "ok.test\\@bad.test",
])("a default scheme does not make a web address of %s", (given) =>
  expect(() => webApp({ defaultScheme: "https" }).read.Url(given)).toThrow("starts with https://"),
);

test("an argument needs its scheme unless a valid default is given", () => {
  expect(() => Web.read.Url("ok.test")).toThrow("starts with https://");
  expect(() => webApp({ defaultScheme: "ftp" as never })).toThrow('"https" or "http"');
  expect(() => webApp({ scheme: "https" } as never)).toThrow("defaultScheme");
});
