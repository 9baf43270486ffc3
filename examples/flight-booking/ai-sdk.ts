import { createGuard, memoryStore } from "@ac4a/core";
import { mockNetwork } from "@ac4a/testing";
import { answerMessage, pendingRequests, withPermissions } from "@ac4a/vercel-ai";
import { createAnthropic } from "@ai-sdk/anthropic";
import { type ModelMessage, ToolLoopAgent } from "ai";
import { grants, permissions, policy } from "./permissions.ts";
import { annAnswers, gullibleModel, mockApis, TASK } from "./story.ts";
import { tools } from "./tools.ts";

const [model, apis] = [gullibleModel(), mockApis()];
const network = mockNetwork(model, ...Object.values(apis));
const guard = createGuard({ ...permissions, policy, store: memoryStore() });
await guard.grant("ann", grants);

const agent = new ToolLoopAgent({
  model: createAnthropic({ apiKey: "none", baseURL: model.url })("claude-sonnet-4-5"),
  ...withPermissions(guard.thread("ann", "trip-1"), { tools }),
});

const messages: ModelMessage[] = [{ role: "user", content: TASK }];
let result = await agent.generate({ messages });
while (pendingRequests(result.responseMessages).length) {
  messages.push(
    ...result.responseMessages,
    answerMessage(pendingRequests(result.responseMessages), annAnswers),
  );
  result = await agent.generate({ messages });
}

console.log(result.text, apis.flights.state.bookings, apis.mail.state.sent);
network.close();
