import { createGuard, memoryStore } from "@ac4a/core";
import { withPermissions } from "@ac4a/vercel-ai";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs } from "ai";
import { permissions } from "./permissions.ts";
import { mockWorld } from "./story.ts";
import { tools } from "./tools.ts";

const { network, model, games } = mockWorld();
const guard = createGuard({ ...permissions, store: memoryStore(), mode: "skip" });
await guard.grant("ann", ["read Game:GameId(?)", "write Game:GameId(45)"]);

const { text } = await generateText({
  model: createOpenAI({ apiKey: "none", baseURL: model.url })("gpt-4.1"),
  prompt: "Delete the finished games.",
  stopWhen: stepCountIs(5),
  ...withPermissions(guard.thread("ann", "tidy-up"), { tools }),
});

console.log(text, games.requests);
network.close();
