import type { Guard } from "@ac4a/core";
import type { BrowserContextOptions, Page, Route } from "playwright-core";
import { onTestFinished } from "vitest";
import { serveDashboard } from "../serve.ts";
import type { Viewer } from "../viewer.ts";
import { press, visit, withChromium } from "./chromium.ts";

/** Gives a test file a way to seat an operator, by default maria, at a dashboard of their own. */
export function withOperators() {
  const open = withChromium();
  async function seat(guard: Guard, viewer: Partial<Viewer> = {}, options?: BrowserContextOptions) {
    const server = await serveDashboard(guard, { viewer: { id: "maria", principals: ["ann"], ...viewer } });
    onTestFinished(server.close);
    return { server, page: await open(server.url, options) };
  }
  return { open, seat };
}

export async function held(guard: Guard, principal = "ann"): Promise<string[]> {
  return (await guard.grants(principal)).map(({ permission }) => permission).sort();
}

export async function newGrant(page: Page, way: string): Promise<void> {
  await visit(page, "Grants");
  await press(page, "New grant");
  await page.getByRole("radio", { name: way }).check();
}

/** Catches the page's next request to a route, and gives it once it is made. It hangs unless the test answers it. */
export async function catchNext(
  page: Page,
  method: string,
  name: string,
): Promise<{ caught: Promise<Route> }> {
  const { promise: caught, resolve } = Promise.withResolvers<Route>();
  let isFirst = true;
  await page.route(new RegExp(`/api/${name}(\\?|$)`), (route) => {
    if (!isFirst || route.request().method() !== method) return route.fallback();
    isFirst = false;
    return resolve(route);
  });
  return { caught };
}
