import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { createConnection } from "@playwright/mcp";
import type { BrowserContext } from "playwright-core";

/** A tool of Playwright MCP failed. Its own message may quote the page, so this one does not repeat it. */
export class ActionError extends Error {}

const FAILURES: readonly [RegExp, (found: RegExpExecArray) => string][] = [
  [
    /^Error: Ref ((?:f\d+)?e\d+) not found/,
    ([, ref]) => `The page no longer has ${ref}. Use the new snapshot.`,
  ],
  [/^[^\n]*?: net::ERR_ABORTED/, () => "The page did not open."],
  [/^[^\n]*?: net::(ERR_[A-Z_]+) at /, ([, code]) => `The page did not open (${code}).`],
  [
    /^TimeoutError/,
    () => "It timed out. The element may be hidden, covered or disabled, or lack that option.",
  ],
  [/^[^\n]*?: Unknown key/, () => "There is no such key."],
];

/** Playwright MCP on a context, in this process. */
export class PlaywrightMcp {
  readonly #client: Client;
  readonly #folder: string;

  private constructor(client: Client, folder: string) {
    this.#client = client;
    this.#folder = folder;
  }

  static async start(context: BrowserContext): Promise<PlaywrightMcp> {
    // It writes screenshots to files, which it prunes to this size.
    const outputDir = await mkdtemp(join(tmpdir(), "ac4a-browser-"));
    const server = await createConnection(
      {
        outputDir,
        outputMaxSize: 1,
        // At any level that it knows, it would write the console's errors there too, and they can quote the page.
        console: { level: "none" as "error" },
        codegen: "none",
        snapshot: { mode: "none" },
        webmcp: false,
        ignoreRoots: true,
        timeouts: { action: 10_000, navigation: 30_000, settle: 0 },
      },
      async () => context,
    );
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    const client = new Client({ name: "ac4a", version: "0.1.0" });
    await server.connect(theirs);
    await client.connect(ours);
    const playwright = new PlaywrightMcp(client, outputDir);
    // It sets itself up at its first call.
    await keepingRejections(() => playwright.call("browser_tabs", { action: "list" }));
    return playwright;
  }

  async call(name: string, args: object): Promise<CallToolResult["content"]> {
    const result = await this.#client.callTool({ name, arguments: { ...args } }, undefined, {
      timeout: 300_000,
    });
    const { content, isError } = result as CallToolResult;
    if (!isError) return content;
    const text = textOf(content).replace(/^### Error\n/, "");
    for (const [pattern, explain] of FAILURES) {
      const found = pattern.exec(text);
      if (found) throw new ActionError(explain(found));
    }
    throw new ActionError("It may not have worked on that element. Check the snapshot.");
  }

  /** The snapshot alone, without the titles, addresses and events around it. */
  async snapshot(addressOf: (url: string) => string): Promise<string> {
    const text = textOf(await this.call("browser_snapshot", {}));
    const [, yaml] = /\n### Snapshot[^\n]*\n```yaml\n(.*?)\n```(?:\n|$)/s.exec(`\n${text}`) ?? [];
    if (yaml === undefined) throw new ActionError("The page could not be read. Try again.");
    // A frame's address may hold its whole document.
    return yaml.replace(/^( *- \/baseURI: )["']?([^"'\s]*).*$/gm, (_, key, url) => key + addressOf(url));
  }

  async close(): Promise<void> {
    await this.#client.close();
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Playwright MCP listens for the whole process's unhandled rejections, which would hide the application's own. */
async function keepingRejections(work: () => Promise<unknown>): Promise<void> {
  const undo = (event: string, listener: () => void) => {
    if (event === "unhandledRejection" && String(listener).includes("_pendingUnhandledRejections"))
      queueMicrotask(() => process.off(event, listener));
  };
  process.on("newListener", undo);
  await work().finally(() => process.off("newListener", undo));
}

function textOf(content: CallToolResult["content"]): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
}
