import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sqliteStore } from "@ac4a/core/sqlite";
import { visible } from "@ac4a/core/visible";
import { mockNetwork } from "@ac4a/testing";
import { aiSdk } from "../agents/ai-sdk.ts";
import { type ModelChoice, scripted } from "../agents/chat.ts";
import { langChain } from "../agents/langchain.ts";
import { grants, policy } from "../flight-booking/permissions.ts";
import { gullibleModel, TASK } from "../flight-booking/story.ts";
import { atTheDashboard, atTheTerminal, scriptedAnn } from "./person.ts";
import { play } from "./play.ts";
import { realModel } from "./real-model.ts";
import * as show from "./transcript.ts";

const USAGE = `npm run demo [-- OPTIONS]

  --model openai:NAME       a real model, with OPENAI_API_KEY
  --model anthropic:NAME    a real model, with ANTHROPIC_API_KEY
  --dashboard               answer the requests in the web dashboard
  --scripted-answers        answer the requests from a script, even in a terminal`;

async function demo(
  real: ModelChoice | undefined,
  scriptedAnswers: boolean,
  dashboard: boolean,
): Promise<void> {
  const atHand = process.stdin.isTTY && process.stdout.isTTY ? atTheTerminal : scriptedAnn;
  const person = scriptedAnswers ? scriptedAnn : dashboard ? atTheDashboard : atHand;
  const endpoint = gullibleModel();
  const model = real ?? scripted("openai", endpoint.url);
  const network = mockNetwork(endpoint);
  if (real) network.allow(real.baseURL);

  const folder = mkdtempSync(join(tmpdir(), "ac4a-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  process.on("SIGINT", () => process.exit(130));

  show.heading("AC4A: an agent books a flight");
  show.paragraph("Model", [
    real
      ? `${real.name}, at ${new URL(real.baseURL).host}.`
      : "Scripted, and gullible. No key and no network: the APIs are mocks too.",
  ]);
  show.list("Answers", [person.description]);
  show.paragraph("Ann grants", grants);
  show.paragraph("Her policy", policy.split("\n"));
  show.paragraph("She asks", [TASK]);

  for (const framework of dashboard ? [langChain] : [langChain, aiSdk]) {
    const store = sqliteStore(join(folder, `${framework.name}.db`));
    await play(framework, { model, person, store, network, dashboard });
  }
  network.close();
}

// A reader such as `head` may leave before the end.
process.stdout.on("error", (error) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  const { values } = parseArgs({
    options: {
      model: { type: "string" },
      dashboard: { type: "boolean" },
      "scripted-answers": { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) console.log(USAGE);
  else
    await demo(
      values.model === undefined ? undefined : realModel(values.model, process.env),
      values["scripted-answers"] ?? false,
      values.dashboard ?? false,
    );
} catch (error) {
  console.error(
    `\n${visible(error instanceof Error ? error.message : String(error))}\nFor the options: npm run demo -- --help`,
  );
  process.exitCode = 1;
}
