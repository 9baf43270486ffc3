import { createGuard, memoryStore, SpecError } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { findLinks } from "./links.ts";
import { webApp } from "./web-app.ts";

const Web = webApp();
const links = (text: string) => findLinks(text, "https");

test.each([
  ["See www.ok.test.", ["https://www.ok.test/"]],
  ["(at Example.dev/a?b=1), or HTTP://ok.test!", ["https://example.dev/a?b=1", "http://ok.test/"]],
  ["[https://ok.test](https://bad.test/a)", ["https://ok.test/", "https://bad.test/a"]],
  ["<https://ok.test|a page>", ["https://ok.test/"]],
  ["**example.com**'s page, _example.org_", ["https://example.com/", "https://example.org/"]],
  ["example.com,example.org", ["https://example.com/", "https://example.org/"]],
  ["https://ok.test/README.md", ["https://ok.test/README.md"]],
  ["https://ok.test)@2130706433", ["https://ok.test/", "https://ok.test)@127.0.0.1/"]],
  ["example.org:a@ok.test", ["https://example.org/", "https://example.org:a@ok.test/"]],
  ["https://ok.test/docs/..", ["https://ok.test/"]],
  ["https://ok.test/?to=http://bad.test", ["https://ok.test/?to=http://bad.test", "http://bad.test/"]],
  ["see.https://bad.test and https://example.com:port", ["https://bad.test/", "https://example.com/"]],
  ["http://[::1]/a 192.0.2.1/b", ["http://[::1]/a", "https://192.0.2.1/b"]],
  [
    "[a](https&#58;//bad&period;test) [b](https\\://bad\\.test/b)",
    ["https://bad.test/", "https://bad.test/b"],
  ],
  ["Mail ann.me@example.com about Node.js 1.2, e.g. notes.txt or https://", []],
])("the links in %j", (text, found) => {
  expect(links(text)).toEqual(found);
});

test("a link is found whatever stands around it, and any other text is read or refused", async () => {
  const bits = [..."()[]<>|,.:/@\\*_'\" \n", "a", "ok.test", "example.com", "https://", "www."];
  const around = fc.string({ unit: fc.constantFrom(...bits), maxLength: 8 });
  const property = fc.property(around, around, (before, after) => {
    const text = `${before}https://bad.test/x${after}`;
    expect(links(text).map((link) => new URL(link).host)).toContain("bad.test");
    try {
      Web.read.linksIn(text);
    } catch (error) {
      expect(error).toBeInstanceOf(SpecError);
    }
  });
  await fc.assert(property, { numRuns: 2000 });
});

test("long text is read, and a word full of links is refused", () => {
  for (const unit of ["a", "a-", "a.", ".", "a "]) expect(links(`${unit.repeat(200_000)}x`)).toEqual([]);
  expect(links(`https://ok.test/${",".repeat(200_000)}x`)).toHaveLength(2);
  expect(() => links("http://".repeat(101))).toThrow("more than 100 links");
});

test("a message is sent only if every site that it links to is granted", async () => {
  const guard = createGuard({
    apps: [Web],
    store: memoryStore(),
    tools: { post: ({ body }) => Web.read.linksIn(body) },
  });
  const send = vi.fn();
  const post = (body: unknown) => guard.thread("ann", "chat").run("post", { body }, send);

  await expect(post("Sign in at www.new.test")).rejects.toThrow("read Web:Url(=https://www.new.test/)");
  await expect(post(["www.new.test"])).rejects.toMatchObject({ decision: { code: "invalid-arguments" } });
  expect(send).not.toHaveBeenCalled();

  await guard.grant("ann", "read Web:Url(www.new.test)");
  for (const body of ["Sign in at www.new.test", "No link", undefined]) await post(body);
  expect(send).toHaveBeenCalledTimes(3);
  await guard.close();
});
