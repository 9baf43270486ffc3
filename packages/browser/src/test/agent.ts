import type { Thread } from "@ac4a/core";
import { onTestFinished, vi } from "vitest";
import { guardBrowser, mcpTransport, type Site } from "../index.ts";
import { type Agent, connect, plainAgent } from "./mcp-agent.ts";

export { type Agent, refIn } from "./mcp-agent.ts";

/** Waits until an assertion holds, however busy the machine. */
export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 30_000, interval: 100 });

export async function guardedAgent(thread: Thread, sites: readonly Site[], options = {}) {
  const browser = await guardBrowser(thread, { sites, ...options });
  onTestFinished(browser.close);
  return Object.assign(await connect(browser.context, await mcpTransport(browser)), { browser });
}

/** Playwright MCP as it comes, to show that a check fails when the guard is off. */
export async function unguardedAgent(): Promise<Agent> {
  const agent = await plainAgent({}, 100);
  onTestFinished(agent.close);
  return agent;
}
