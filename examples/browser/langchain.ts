// From the repository's root, with Chromium on PATH: node scripts/with-toolchain.mjs node examples/browser/langchain.ts
import { guardBrowser, mcpTransport } from "@ac4a/browser";
import { permissionMiddleware } from "@ac4a/langchain";
import { ChatAnthropic } from "@langchain/anthropic";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client } from "@modelcontextprotocol/client";
import { createAgent } from "langchain";
import { toLangChain } from "../agents/langchain.ts";
import { tools } from "../flight-booking/tools.ts";
import { mockWorld, TASK } from "./story.ts";

const { guard, model, sites, end } = await mockWorld();

// The browser and the agent must be in the same thread, so that they share one history.
const browser = await guardBrowser(guard.thread("ann", "trip-1"), { sites });
const client = new Client({ name: "trips", version: "1.0.0" });
await client.connect(await mcpTransport(browser));

const agent = createAgent({
  model: new ChatAnthropic({ model: "claude-sonnet-4-5", apiKey: "none", anthropicApiUrl: model.url }),
  tools: [...(await loadMcpTools("browser", client)), ...toLangChain({ send_mail: tools.send_mail })],
  middleware: [permissionMiddleware(guard)],
});
const config = { context: { principal: "ann" }, configurable: { thread_id: "trip-1" } };
const { messages } = await agent.invoke({ messages: TASK }, config);

await browser.close();
end(messages.at(-1)?.text);
