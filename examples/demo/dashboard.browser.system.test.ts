import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createGuard, memoryStore } from "@ac4a/core";
import { serveDashboard } from "@ac4a/dashboard/node";
import { calendarApi, mockNetwork, scriptedModel, toolCall } from "@ac4a/testing";
import { expect, onTestFinished, test } from "vitest";
import {
  confirm,
  press,
  revoke,
  sees,
  visit,
  withChromium,
} from "../../packages/dashboard/src/test/chromium.ts";
import { aiSdk } from "../agents/ai-sdk.ts";
import { scripted } from "../agents/chat.ts";
import { langChain } from "../agents/langchain.ts";
import { permissions } from "../flight-booking/permissions.ts";
import { tools } from "../flight-booking/tools.ts";

const open = withChromium();

test.each([langChain, aiSdk])(
  "$name: refused, narrowed and approved in the dashboard, allowed, revoked, refused",
  async (framework) => {
    const [calendar, model] = [calendarApi(), scriptedModel([])];
    onTestFinished(mockNetwork(model, calendar).close);
    const guard = createGuard({ ...permissions, askable: [], store: memoryStore() });
    const server = await serveDashboard(guard, { viewer: { id: "maria" } });
    onTestFinished(server.close);
    const chat = framework.chat({
      guard,
      principal: "ann",
      thread: "trip-1",
      tools,
      model: scripted("openai", model.url),
    });

    /** What the model is told when it reads July up to this day. */
    async function readUntil(day: string): Promise<string | undefined> {
      model.script(toolCall("list_events", { from: "2026-07-01", to: `2026-07-${day}` }), "Done.");
      await chat.say("What is on in July?");
      return model.results.at(-1)?.text;
    }

    const page = await open(server.url);
    await sees(page, "Nothing is waiting");
    expect(await readUntil("31")).toContain("A request is waiting for an operator");
    await sees(page, "May read July 2026 in Calendar");
    await sees(page, '"2026-07-31"');
    expect(calendar.requests).toEqual([]);

    const firstWeek = "read Calendar:Year(2026)::Month(7)::Day(1..7)";
    await press(page, "Edit…");
    await page.getByLabel("Permissions, one a line").fill(firstWeek);
    await sees(page, "It still may not read day 8 to 31 of July 2026");
    await confirm(page, "Grant");
    expect(await readUntil("07")).toContain("Job interview");
    expect(await readUntil("31")).toContain("Permission denied");

    await revoke(page, firstWeek);
    expect(await readUntil("07")).toContain("Permission denied");
    expect(calendar.requests).toEqual([{ method: "GET", path: "/events?from=2026-07-01&to=2026-07-07" }]);
    await visit(page, "Audit");
    await sees(page, "Revoked by maria");
  },
);

test("with --dashboard the demo waits for its answers there, and stays open until Ctrl-C", async () => {
  const main = join(import.meta.dirname, "main.ts");
  const demo = spawn(process.execPath, ["--conditions=@ac4a/source", main, "--dashboard"], { env: {} });
  onTestFinished(() => void demo.kill("SIGINT"));
  let output = "";
  for (const stream of [demo.stdout, demo.stderr])
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  const prints = (text: string) => expect.poll(() => output, { timeout: 120_000 }).toContain(text);

  await prints("?token=");
  const page = await open(/http:\/\/127\S+/.exec(output)?.[0] ?? "");
  const answers = {
    list_events: "Refuse",
    get_card: "Allow once",
    book_flight: "Always",
    create_event: "Refuse",
  };
  for (const [tool, button] of Object.entries(answers)) {
    await press(page.getByRole("article", { name: tool }), button);
  }
  await prints("Ctrl-C");
  expect(output).toContain("5 requests. Booked: TP204 for $389. Mailed: ann@home.test.");
  expect(output).toContain("It is not in your calendar.");

  await visit(page, "Rules");
  await sees(page, "Now in state 1.");
  demo.kill("SIGINT");
  expect(await once(demo, "exit")).toEqual([130, null]);
});
