import { expect, test } from "vitest";
import { guardedAgent } from "../test/agent.ts";
import { DOC, docsGuard, redirect, serve } from "../test/site.ts";
import { checkSite } from "./check.ts";

const FORM = "<form><input name=user><input type=password></form>";

test("a browser is signed in by its storage state or its credentials, and is told when it is not", async () => {
  const { origin } = await serve({
    "/cookie": (response) => {
      const page =
        response.req.headers.cookie === "id=7"
          ? "<main><script>document.write(localStorage.name)</script>"
          : FORM;
      response.setHeader("content-type", "text/html").end(page);
    },
    "/basic": (response) => {
      const isKnown = response.req.headers.authorization === `Basic ${btoa("ann:secret")}`;
      response.writeHead(isKnown ? 200 : 401, { "content-type": "text/html", "www-authenticate": "Basic" });
      response.end(isKnown ? "<main>Welcome" : "");
    },
    "/away": redirect("/user/login"),
  });
  const routes = Object.fromEntries(["cookie", "basic", "away"].map((path) => [`GET ${origin}/${path}`, []]));
  const sites = [{ name: "Docs", routes, pages: { [`${origin}/*`]: { anchors: ["main"] } } }];
  const thread = docsGuard().thread("ann", "chat-1");
  const cookie = { name: "id", value: "7", domain: "127.0.0.1", path: "/", expires: -1 };
  const member = await guardedAgent(thread, sites, {
    storageState: {
      cookies: [cookie],
      origins: [{ origin, localStorage: [{ name: "name", value: "Ann" }] }],
    },
    httpCredentials: { username: "ann", password: "secret", origin },
  });
  expect(await member.open(`${origin}/cookie`)).toContain("Ann");
  expect(await member.open(`${origin}/basic`)).toContain("Welcome");
  expect(member.heard.join()).not.toMatch(/Notices|Error/);

  const stranger = await guardedAgent(thread, sites);
  for (const path of ["away", "basic", "cookie"])
    expect(await stranger.open(`${origin}/${path}`), path).toContain("signed out");
  expect(stranger.heard.at(-1)).not.toContain("does not fit");
});

test("a check fails on a page where nothing matches", async () => {
  const { origin } = await serve({ "/": FORM, "/empty": "Hello", "/docs": "<p class=doc data-id=a>" });
  const pages = { [`${origin}/*`]: { elements: [{ ...DOC, optional: true }] } };
  const options = {
    catalog: docsGuard().catalog,
    sites: [{ name: "Docs", routes: { [`GET ${origin}/*`]: [] }, pages }],
  };
  const problems = async (path: string) => (await checkSite(origin + path, options)).problems.join();
  expect(await problems("/")).toContain("signed out");
  expect(await problems("/empty")).toContain("No selector of the mapping matches");
  expect(await problems("/docs")).toBe("");
});
