// From the repository's root, with Chromium on PATH: node scripts/with-toolchain.mjs node examples/browser/ai-sdk.ts
import { guardBrowser, mcpTransport } from "@ac4a/browser";
import { withPermissions } from "@ac4a/vercel-ai";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createMCPClient } from "@ai-sdk/mcp";
import { ToolLoopAgent } from "ai";
import { tools } from "../flight-booking/tools.ts";
import { mockWorld, TASK } from "./story.ts";

const { guard, model, sites, end } = await mockWorld();
const thread = guard.thread("ann", "trip-1");

const browser = await guardBrowser(thread, { sites });
const client = await createMCPClient({ transport: await mcpTransport(browser) });

const agent = new ToolLoopAgent({
  model: createAnthropic({ apiKey: "none", baseURL: model.url })("claude-sonnet-4-5"),
  ...withPermissions(thread, { tools: { ...(await client.tools()), send_mail: tools.send_mail } }),
});
const { text } = await agent.generate({ prompt: TASK });

await browser.close();
end(text);
