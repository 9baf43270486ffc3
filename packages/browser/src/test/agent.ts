import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Thread } from "@ac4a/core";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { createConnection } from "@playwright/mcp";
import type { BrowserContext, Page } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";
import { guardBrowser, mcpTransport, type Site } from "../index.ts";
import { launch } from "../launch.ts";

/** Waits until an assertion holds, however busy the machine. */
export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 30_000, interval: 100 });

/** What a model can do with a browser's MCP tools. */
export class Agent {
  /** Every text that a tool gave. */
  readonly heard: string[] = [];
  readonly client = new Client({ name: "test", version: "1" });
  readonly context: BrowserContext;

  constructor(context: BrowserContext) {
    this.context = context;
  }

  /** The first tab, for a test to play the page's own scripts. */
  get page(): Page {
    return this.context.pages()[0] as Page;
  }

  async call(tool: string, args: Record<string, unknown> = {}): Promise<string> {
    const content = await this.#call(tool, args);
    const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    this.heard.push(text);
    return text;
  }

  open(url: string): Promise<string> {
    return this.call("navigate", { url });
  }

  /** Takes snapshots until one has the text. */
  sees(text: string): Promise<string> {
    return eventually(async () => {
      const snapshot = await this.call("snapshot");
      expect(snapshot).toContain(text);
      return snapshot;
    });
  }

  /** The ref of the first line of a fresh snapshot that has the text. */
  async ref(text: string): Promise<string> {
    return refIn(await this.sees(text), text);
  }

  async click(text: string, options = {}): Promise<string> {
    return this.call("click", { target: await this.ref(text), ...options });
  }

  async type(field: string, text: string, submit = false): Promise<string> {
    return this.call("type", { target: await this.ref(field), text, submit });
  }

  async screenshot(): Promise<string> {
    const image = (await this.#call("take_screenshot", { fullPage: true })).find(
      ({ type }) => type === "image",
    );
    if (image?.type !== "image") throw new Error("There is no screenshot.");
    return image.data;
  }

  async #call(tool: string, args: Record<string, unknown>) {
    return ((await this.client.callTool({ name: `browser_${tool}`, arguments: args })) as CallToolResult)
      .content;
  }
}

export function refIn(snapshot: string, text: string): string {
  const line = snapshot.split("\n").find((each) => each.includes(text) && each.includes("[ref="));
  const [, ref] = /\[ref=(\w+)/.exec(line ?? "") ?? [];
  if (!ref) throw new Error(`No element has ${text} in:\n${snapshot}`);
  return ref;
}

async function connect(context: BrowserContext, transport: Transport): Promise<Agent> {
  const agent = new Agent(context);
  await agent.client.connect(transport);
  return agent;
}

export async function guardedAgent(thread: Thread, sites: readonly Site[], options = {}) {
  const browser = await guardBrowser(thread, { sites, ...options });
  onTestFinished(browser.close);
  return Object.assign(await connect(browser.context, await mcpTransport(browser)), { browser });
}

/** Playwright MCP as it comes, to show that a check fails when the guard is off. */
export async function unguardedAgent(): Promise<Agent> {
  const context = await launch({});
  const outputDir = mkdtempSync(join(tmpdir(), "ac4a-unguarded-"));
  const server = await createConnection(
    { outputDir, timeouts: { action: 10_000, settle: 100 } },
    async () => context,
  );
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  onTestFinished(async () => {
    await context.close();
    rmSync(outputDir, { recursive: true, force: true, maxRetries: 3 });
  });
  return connect(context, near);
}
