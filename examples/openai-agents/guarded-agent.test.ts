import { type AdapterSetup, adapterSuite } from "@ac4a/testing";
import { OpenAIProvider } from "@openai/agents";
import OpenAI from "openai";
import { test } from "vitest";
import { guardedAgent, type Saved } from "./guarded-agent.ts";

async function agentOf(setup: AdapterSetup) {
  const model = await new OpenAIProvider({ openAIClient: new OpenAI(setup.model) }).getModel("gpt-5");
  return guardedAgent(setup.thread, { ...setup, model });
}

const turnOf = ({ saved }: { saved: Saved }) => ({
  state: JSON.parse(JSON.stringify(saved)) as Saved,
  requests: Object.values(saved.requests),
});

const checks = adapterSuite<Saved>({
  lacks: ["dismissal"],
  send: async (setup, { message }, saved) => turnOf(await (await agentOf(setup)).say(message, saved)),
  resume: async (setup, answers, saved) => turnOf(await (await agentOf(setup)).resume(saved, answers)),
});

for (const { name, run } of checks) test(name, run);
