import { createGuard, defineApp, memoryStore, type SignatureOptions, text } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { stage, VARIANTS } from "../agents/test/stage.ts";
import { plainTool } from "../agents/tools.ts";

const Lab = defineApp("Lab", { actions: ["read"], resources: { Patient: text() } });
const rows = [{ patient: "ann" }, { patient: "bob" }];

// The LangChain agent's tools give their result as JSON text, and the AI SDK's as it is.
describe.each(VARIANTS)("$name", (variant) => {
  test.each<[string, unknown, SignatureOptions["result"]]>([
    ["a list", rows, undefined],
    ["an object that holds a list", { rows, next: "2" }, (text) => JSON.parse(text).rows],
  ])("one signature filters %s in either framework", async (_, given, result) => {
    const guard = createGuard({
      apps: [Lab],
      store: memoryStore(),
      grants: "read Lab:Patient(ann)",
      tools: { samples: { needs: [], each: "read Lab:Patient($patient)", result } },
    });
    const samples = plainTool("Lists samples", z.object({}), async () => given);
    const { chat, model } = stage(variant, guard, { samples }, []);
    model.script(toolCall("samples", {}), "Done.");
    await chat.say("List the samples.");
    expect(model.results[0]?.text).toMatch(/"ann".*1 item was withheld/s);
    expect(model.results[0]?.text).not.toContain("bob");
  });
});
