import { DeniedError } from "@ac4a/core";
import { type DynamicStructuredTool, tool } from "@langchain/core/tools";
import { expect, test } from "vitest";
import { z } from "zod";
import { guardTools } from "./index.ts";
import { bank, HELLO, HOSTS, pay, RUN, texts } from "./test/bank.ts";

const args = { to: "bob", amount: 5 };

test("no method of a guarded tool runs it unchecked", async () => {
  const { guard, tools, paid } = bank({ mode: "skip" });
  const guarded = guardTools(guard, tools)[0] as DynamicStructuredTool;
  const ways = [
    () => guarded.invoke(args, RUN),
    () => guarded.call(args, RUN),
    () => guarded.batch([args], RUN),
    () => guarded.stream(args, RUN),
    () => guarded.withConfig(RUN).invoke(args),
  ];
  for (const way of ways) await expect(way()).rejects.toThrow(DeniedError);
  for (const { func } of [guarded, { ...guarded }]) {
    await expect(func(args, undefined, RUN)).rejects.toThrow("runs only through invoke");
  }
  expect(paid).toEqual([]);
  await guard.grant("ann", "pay Bank:Account(bob)");
  for (const way of ways) await way();
  expect(paid).toHaveLength(ways.length);
});

test.each(HOSTS)("under %s, a frozen error goes to the model like any other", async (host) => {
  const { hosts } = bank({ grants: "pay Bank:Account(?)" });
  const closed = Object.freeze(new Error("The bank is closed", { cause: "a holiday" }));
  const failing = tool(() => Promise.reject(closed), { name: "pay", schema: z.looseObject({}) });
  const state = await hosts[host]([pay("bob")], { tools: [failing] }).invoke(HELLO, RUN);
  expect(texts(state)).toEqual([expect.stringContaining("The bank is closed")]);
});
