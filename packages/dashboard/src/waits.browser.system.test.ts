import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { expect, onTestFinished, test } from "vitest";
import { createDashboard } from "./handler.ts";
import { press, sees } from "./test/chromium.ts";
import { catchNext, newGrant, withOperators } from "./test/operator.ts";
import { quietLog } from "./test/quiet-log.ts";
import { ran, travelGuard } from "./test/travel.ts";

const { open, seat } = withOperators();

test("a poll that hangs is reported, and the next one goes out", async () => {
  const guard = travelGuard();
  const { page } = await seat(guard);
  await page.clock.install({ time: 0 });
  await page.reload();
  await sees(page, "Nothing is waiting");
  await page.route(/api\/requests/, () => {});
  await page.waitForRequest(/api\/requests/);
  await page.clock.fastForward(10_000);
  await sees(page, "The server did not answer within 10 seconds. What you see may be out of date.");
  await page.unrouteAll();
  await ran(guard, "get_card", { card: "visa" });
  await sees(page, 'May read card "visa"');
});

test("an answer that hangs can be stopped, ends by itself, and can be given again", async () => {
  const guard = travelGuard();
  await ran(guard, "get_card", { card: "visa" });
  const { page } = await seat(guard);
  await page.clock.install({ time: 0 });
  await page.reload();
  const first = await catchNext(page, "POST", "answer");
  await press(page, "Allow once");
  await first.caught;
  await press(page, "Stop waiting");
  await sees(page, "You stopped waiting.");

  const { caught } = await catchNext(page, "POST", "answer");
  await press(page, "Allow once");
  await caught;
  await page.clock.fastForward(10_000);
  await sees(page, "The server did not answer within 10 seconds. It may have been done all the same.");
  await press(page, "Allow once");
  await sees(page, "Allowed once by maria.");
  expect(await ran(guard, "get_card", { card: "visa" })).toBe(true);
});

test.each([
  ["hangs", () => new Promise<never>(() => {}), "The model did not answer within 50ms."],
  ["fails", () => Promise.reject({ status: 401 }), "did not accept the API key (status 401)"],
])("a model that %s is named as the cause", async (_, infer, message) => {
  quietLog();
  const { page } = await seat(travelGuard({ infer, inferTimeout: 50 }));
  await newGrant(page, "Plain words");
  await page.getByLabel("What may the agent do?").fill("Read my visa");
  await press(page, "Propose");
  await sees(page, message);
});

test("Stop reaches the model", async () => {
  const asked = Promise.withResolvers<AbortSignal>();
  const infer = ({ signal }: { signal: AbortSignal }) => new Promise<never>(() => asked.resolve(signal));
  const { page } = await seat(travelGuard({ infer, inferTimeout: "1h" }));
  await newGrant(page, "Plain words");
  await page.getByLabel("What may the agent do?").fill("Read my visa");
  await press(page, "Propose");
  const aborted = once(await asked.promise, "abort");
  await press(page, "Stop");
  await sees(page, "You stopped waiting.");
  await aborted;
});

test("a bookmark opens in a new tab, and another browser can be given the address", async () => {
  const { server, page } = await seat(travelGuard());
  await sees(page, "Nothing is waiting");
  const bookmark = `${new URL(server.url).origin}/#/grants?principal=ann`;
  const tab = await page.context().newPage();
  await tab.goto(bookmark);
  await sees(tab, "No grants");

  const stranger = await open(bookmark);
  await stranger.getByLabel("Or paste it here").fill(` ${server.url} `);
  await press(stranger, "Open");
  await sees(stranger, "No grants");
});

test("when a sign-in expires, the page leads to the server's own and back", async () => {
  let signedIn = true;
  const dashboard = createDashboard(travelGuard(), {
    authenticate: ({ url }) =>
      signedIn ? { id: "ann", principals: ["ann"] } : Response.redirect(new URL("/sign-in", url)),
  });
  function fetch(request: Request) {
    if (!request.url.endsWith("/sign-in")) return dashboard(request);
    signedIn = true;
    return Response.redirect(new URL("/admin", request.url));
  }
  const server = serve({ hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false, fetch });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const page = await open(`http://127.0.0.1:${(server.address() as AddressInfo).port}/admin#/grants`);
  await sees(page, "No grants");
  signedIn = false;
  const loaded = page.waitForEvent("load");
  await press(page, "Sign in again");
  await loaded;
  await sees(page, "No grants");
  expect(signedIn).toBe(true);
});
