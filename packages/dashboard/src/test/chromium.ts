import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./launch.ts";

/** Starts the Chromium on PATH for a test file. A test fails if its page throws, or breaks its security policy. */
export function withChromium(): (url: string, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (url, options) => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load"))
        faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export function press(within: Page | Locator, name: string): Promise<void> {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Presses a dialog's main button, and waits until that has worked. */
export async function confirm(page: Page, verb: string): Promise<void> {
  await press(page.getByRole("dialog"), verb);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export function sees(within: Page | Locator, text: string | RegExp): Promise<void> {
  return within.getByText(text).first().waitFor();
}

export function visit(page: Page, view: string): Promise<void> {
  return page.getByRole("navigation").getByRole("link", { name: view }).click();
}

export async function revoke(page: Page, permission: string): Promise<void> {
  await visit(page, "Grants");
  await press(page, `Revoke ${permission}`);
  await confirm(page, "Revoke");
}
