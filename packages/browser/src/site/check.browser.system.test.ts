import { expect, test } from "vitest";
import { docsGuard, serve } from "../test/site.ts";
import { checkSite } from "./check.ts";

test("a check fails on, and lists, the WebSocket and the popup that no route maps", async () => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const { origin } = await serve({
    // The image keeps the page loading until both have been sent.
    "/": `<img src="/slow"><script>new WebSocket("/live").onopen = () => open("/popup")</script>`,
    "/slow": (response) => void released.then(() => response.end()),
    "/popup": (response) => response.end(release),
  });
  const site = { name: "Docs", routes: { [`GET ${origin}/`]: [] }, pages: { [origin]: {} } };
  const { ok, requests } = await checkSite(origin, { catalog: docsGuard().catalog, sites: [site] });
  expect(ok).toBe(false);
  expect(requests).toContainEqual({ request: `GET ${origin.replace("http", "ws")}/live`, route: undefined });
  expect(requests).toContainEqual({ request: `GET ${origin}/popup`, route: undefined });
});
