import { expect, test } from "vitest";
import { createGuard, defineApp, type GuardOptions, memoryStore, text } from "../index.ts";
import { Conversation } from "./conversation.ts";
import { OuterCalls } from "./inner-calls.ts";

const Doc = defineApp("Doc", { actions: ["write"], resources: { Id: text() } });
const CLICK = { tool: "web_click", args: { target: "e5" } };
const INNER = { tool: "save", args: { id: "a" }, needs: "write Doc:Id(a)" };

/** The click has run once, and has met the inner call. */
async function clicked(options: Partial<GuardOptions> = {}, isCurrent = () => true) {
  const guard = createGuard({
    apps: [Doc],
    store: memoryStore(),
    tools: { web_click: [] },
    askable: "all",
    ...options,
  });
  const thread = guard.thread("ann", "t");
  const [calls, conversation] = [new OuterCalls(thread), new Conversation(thread)];
  await conversation.admit({ ...CLICK, pause: "1" });
  const wasLeft = await calls
    .find("click", CLICK.args)
    ?.leave(INNER, isCurrent)
    .then(
      () => false,
      () => true,
    );
  const save = () =>
    thread.admit(INNER.tool, INNER.args, INNER).then(
      () => true,
      () => false,
    );
  return { conversation, wasLeft, save };
}

test.each([
  ["once", "admitted", true],
  ["deny", "stopped", false],
] as const)(
  "the repeated call pauses for the inner one, which gets the answer %s",
  async (answer, state, saved) => {
    const { conversation, save } = await clicked();
    expect(await conversation.admit({ ...CLICK, args: { target: "e6" }, pause: "2" })).toMatchObject({
      state: "admitted",
    });
    const again = { ...CLICK, pause: "3" };
    expect(await conversation.admit(again)).toMatchObject({ request: { tool: "save", audience: "chat" } });
    expect(await conversation.admit({ ...again, resume: { answer } })).toMatchObject({ state });
    expect([await save(), await save()]).toEqual([saved, false]);
  },
);

test("a yes to the inner call does not answer a rule about the outer one", async () => {
  const { conversation } = await clicked({ policy: "rule r: ask call web_click when seen call web_click" });
  const again = { ...CLICK, pause: "2" };
  await conversation.ask(again);
  for (const step of ["ask", "admit"] as const)
    expect(await conversation[step]({ ...again, resume: { answer: "once" } })).toMatchObject({
      state: "stopped",
    });
});

test.each([{ askable: [] }, { mode: "skip" as const }, { grants: INNER.needs }])(
  "nothing is left under %j",
  async (options) => {
    expect((await clicked(options)).wasLeft).toBe(false);
  },
);

test("an inner call that is out of date is not asked about", async () => {
  const { conversation, wasLeft } = await clicked({}, () => false);
  expect([wasLeft, (await conversation.admit({ ...CLICK, pause: "2" })).state]).toEqual([true, "admitted"]);
});
