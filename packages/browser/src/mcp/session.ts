import { Ac4aError, quote, SpecError, StoreError } from "@ac4a/core";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Dialog, FileChooser, Page } from "playwright-core";
import type { GuardedBrowser } from "../guard-browser.ts";
import { ActionError, type PlaywrightMcp } from "./playwright.ts";
import type { ToolCall } from "./tools.ts";

type Content = CallToolResult["content"];

/** Runs an agent's calls. Nothing that Playwright MCP says is passed on, but for a snapshot or a screenshot. */
export class Session {
  readonly #browser: GuardedBrowser;
  readonly #playwright: PlaywrightMcp;
  #current: Page | undefined;
  #selected: Page | undefined;
  #dialog: { acceptDialog?: boolean | undefined; promptText?: string | undefined } = {};
  #events: string[] = [];
  /** The latest one, and whether Playwright MCP still waits for it. */
  #chooser: FileChooser | undefined;
  #hasChooser = false;

  constructor(browser: GuardedBrowser, playwright: PlaywrightMcp) {
    this.#browser = browser;
    this.#playwright = playwright;
    browser.context.on("dialog", (dialog) => this.#answer(dialog));
  }

  async call(call: ToolCall): Promise<CallToolResult> {
    const errors: string[] = [];
    let seen: Content = [];
    this.#dialog = "acceptDialog" in call.args ? call.args : {};
    try {
      seen = await this.#run(call, errors);
    } catch (error) {
      errors.push(describe(error));
    }
    this.#dialog = {};
    const notices = [...this.#browser.takeNotices(), ...this.#events.splice(0)];
    const pages = this.#browser.context.pages();
    const tabs = pages.map(
      (page, at) => `${at}: ${this.#browser.addressOf(page)}${page === this.#current ? " (current)" : ""}`,
    );
    const text = [
      section("Error", errors),
      section("Notices", notices),
      section("Open tabs", tabs.length > 1 || call.name === "browser_tabs" ? tabs : []),
      ...seen.flatMap((block) => (block.type === "text" ? block.text : [])),
    ];
    const images = seen.filter(({ type }) => type === "image");
    return {
      content: [{ type: "text", text: text.filter(Boolean).join("\n") }, ...images],
      ...(errors.length > 0 && { isError: true }),
    };
  }

  async #run(call: ToolCall, errors: string[]): Promise<Content> {
    const browser = this.#browser;
    if (call.name === "browser_tabs") {
      await this.#changeTab(call.args);
      const { action, url } = call.args;
      if (action === "list") return [];
      const next: ToolCall =
        action === "new" && url
          ? { name: "browser_navigate", args: { url } }
          : { name: "browser_snapshot", args: {} };
      return this.#run(next, errors);
    }
    const page = await this.#page();
    const look = () => this.#look(page, call);
    switch (call.name) {
      case "browser_snapshot":
      case "browser_take_screenshot":
        return browser.observe(page, look);
      case "browser_ask_permission":
        return browser.ask(page, call.args.permission, look);
      case "browser_wait_for":
        await page.waitForTimeout(call.args.time * 1_000);
        return browser.observe(page, look);
      default:
        return browser.perform(
          page,
          (isWaiting) =>
            this.#act(page, call).catch((error) => {
              // An action that outlasts Playwright's patience while a person is asked has not failed.
              if (!(error instanceof ActionError && isWaiting())) errors.push(describe(error));
            }),
          look,
        );
    }
  }

  async #act(page: Page, call: ToolCall): Promise<unknown> {
    const { readUpload } = this.#browser;
    if (call.name === "browser_file_upload") {
      const chooser = this.#chooser;
      if (!readUpload || chooser?.page() !== page) throw new SpecError("Click the page's file field first.");
      const files = [];
      for (const path of call.args.paths) files.push(await readUpload(page, path));
      return chooser.setFiles(files);
    }
    // Going to the same address with a fragment would load nothing.
    if (call.name === "browser_navigate" && call.args.url === page.url() && page.url().includes("#"))
      return page.reload().catch(() => Promise.reject(new ActionError("The page did not open.")));
    return this.#playwright.call(call.name, call.args);
  }

  async #look(page: Page, call: ToolCall): Promise<Content> {
    if (this.#hasChooser) {
      this.#hasChooser = false;
      const advice = this.#browser.readUpload
        ? "Give it with browser_file_upload."
        : "Files cannot be uploaded.";
      this.#events.push(`The page asked for a file. ${advice}`);
      await this.#playwright.call("browser_file_upload", {}).catch(() => {});
    }
    const facts = [`URL: ${this.#browser.addressOf(page)}`];
    if (this.#browser.discloses(page, "title")) facts.push(`Title: ${quote(await page.title())}`);
    const head = section("Page", facts);
    if (call.name === "browser_take_screenshot") {
      const content = await this.#playwright.call(call.name, call.args);
      return [{ type: "text", text: head }, ...content.filter(({ type }) => type === "image")];
    }
    const yaml = await this.#playwright.snapshot((url) => this.#browser.addressOf(page, url));
    return [{ type: "text", text: `${head}\n### Snapshot\n\`\`\`yaml\n${yaml}\n\`\`\`` }];
  }

  /** The current tab, which Playwright MCP is made to agree on. */
  async #page(): Promise<Page> {
    const { context } = this.#browser;
    if (!this.#current || this.#current.isClosed())
      this.#current = context.pages().at(-1) ?? (await context.newPage());
    const page = this.#current;
    if (this.#selected !== page) {
      await this.#playwright.call("browser_tabs", { action: "select", index: context.pages().indexOf(page) });
      this.#selected?.off("filechooser", this.#onChooser);
      this.#selected = page.on("filechooser", this.#onChooser);
    }
    return page;
  }

  async #changeTab({ action, index }: Extract<ToolCall, { name: "browser_tabs" }>["args"]): Promise<void> {
    const { context } = this.#browser;
    const page = index === undefined ? await this.#page() : context.pages()[index];
    if (action === "new") this.#current = await context.newPage();
    else if (!page) throw new SpecError(`There is no tab ${index}.`);
    else if (action === "select") this.#current = page;
    else if (action === "close") {
      // Chromium ends with its last tab.
      if (context.pages().length === 1) await context.newPage();
      await page.close();
    }
  }

  readonly #onChooser = (chooser: FileChooser): void => {
    this.#chooser = chooser;
    this.#hasChooser = true;
  };

  /** An open dialog stops the page's scripts, the guard's among them, so it is answered at once. */
  #answer(dialog: Dialog): void {
    const { acceptDialog, promptText } = this.#dialog;
    const page = dialog.page();
    const says =
      page && this.#browser.discloses(page, "dialogs") ? ` that said ${quote(dialog.message())}` : "";
    const retry = dialog.type() === "alert" ? "" : " To accept it, do the same again with acceptDialog.";
    const outcome = acceptDialog ? "accepted." : `dismissed.${retry}`;
    if (this.#events.length < 5) this.#events.push(`A dialog (${dialog.type()})${says} was ${outcome}`);
    (acceptDialog ? dialog.accept(promptText) : dialog.dismiss()).catch(() => {});
  }
}

function describe(error: unknown): string {
  if (error instanceof StoreError)
    return "Permissions are unavailable, so nothing is shown. Try again later.";
  return error instanceof Ac4aError || error instanceof ActionError
    ? error.message
    : "The browser failed, or the tab or the browser has been closed.";
}

function section(title: string, lines: readonly string[]): string {
  return lines.length ? [`### ${title}`, ...lines.map((line) => `- ${line}`)].join("\n") : "";
}
