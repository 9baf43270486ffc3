import { createGuard, memoryStore } from "@ac4a/core";
import { permissionMiddleware } from "@ac4a/langchain";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent } from "langchain";
import { toLangChain } from "../agents/langchain.ts";
import { permissions } from "./permissions.ts";
import { mockWorld } from "./story.ts";
import { tools } from "./tools.ts";

const { network, model, games } = mockWorld();
const guard = createGuard({ ...permissions, store: memoryStore(), mode: "skip" });
await guard.grant("ann", ["read Game:GameId(?)", "write Game:GameId(45)"]);

const agent = createAgent({
  model: new ChatOpenAI({ model: "gpt-4.1", apiKey: "none", configuration: { baseURL: model.url } }),
  tools: toLangChain(tools),
  middleware: [permissionMiddleware(guard)],
});
const { messages } = await agent.invoke(
  { messages: "Delete the finished games." },
  { context: { principal: "ann" }, configurable: { thread_id: "tidy-up" } },
);

console.log(messages.at(-1)?.text, games.requests);
network.close();
