import { createGuard, memoryStore } from "@ac4a/core";
import { pendingRequests, permissionMiddleware, resumeWith } from "@ac4a/langchain";
import { mockNetwork } from "@ac4a/testing";
import { ChatAnthropic } from "@langchain/anthropic";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent } from "langchain";
import { toLangChain } from "../agents/langchain.ts";
import { grants, permissions, policy } from "./permissions.ts";
import { annAnswers, gullibleModel, mockApis, TASK } from "./story.ts";
import { tools } from "./tools.ts";

const [model, apis] = [gullibleModel(), mockApis()];
const network = mockNetwork(model, ...Object.values(apis));
const guard = createGuard({ ...permissions, policy, store: memoryStore() });
await guard.grant("ann", grants);

const agent = createAgent({
  model: new ChatAnthropic({ model: "claude-sonnet-4-5", apiKey: "none", anthropicApiUrl: model.url }),
  tools: toLangChain(tools),
  checkpointer: new MemorySaver(),
  middleware: [permissionMiddleware(guard)],
});
const config = { context: { principal: "ann" }, configurable: { thread_id: "trip-1" } };

let state = await agent.invoke({ messages: TASK }, config);
for (let asked = pendingRequests(state); asked.length; asked = pendingRequests(state)) {
  state = await agent.invoke(resumeWith(asked.map((request) => [request, annAnswers(request)])), config);
}

console.log(state.messages.at(-1)?.text, apis.flights.state.bookings, apis.mail.state.sent);
network.close();
