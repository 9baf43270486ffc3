import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { createConnection } from "@playwright/mcp";
import type { BrowserContext, Page } from "playwright-core";
import { type LaunchOptions, launch } from "../launch.ts";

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
  async sees(text: string): Promise<string> {
    for (const deadline = Date.now() + 30_000; ; await sleep(100)) {
      const snapshot = await this.call("snapshot");
      if (snapshot.includes(text)) return snapshot;
      if (Date.now() > deadline) throw new Error(`The page does not show ${text}:\n${snapshot}`);
    }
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

export async function connect(context: BrowserContext, transport: Transport): Promise<Agent> {
  const agent = new Agent(context);
  await agent.client.connect(transport);
  return agent;
}

/** Playwright MCP as it comes. After each action it waits for `settle` milliseconds, or for its own default. */
export async function plainAgent(options: LaunchOptions, settle?: number) {
  const context = await launch(options);
  const outputDir = mkdtempSync(join(tmpdir(), "ac4a-unguarded-"));
  const timeouts = { action: 10_000, ...(settle !== undefined && { settle }) };
  const server = await createConnection({ outputDir, timeouts }, async () => context);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  async function close() {
    await context.close();
    rmSync(outputDir, { recursive: true, force: true, maxRetries: 3 });
  }
  return Object.assign(await connect(context, near), { close });
}
