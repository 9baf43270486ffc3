import { PassThrough } from "node:stream";
import type { Answer } from "@ac4a/core";
import { type AdapterCall, type AdapterDriver, type AdapterSetup, adapterSuite } from "@ac4a/testing";
import { isInputRequiredResult } from "@modelcontextprotocol/client";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { test } from "vitest";
import { createGateway } from "./index.ts";
import { readPlace } from "./serve/place.ts";
import { clientOn, fetchOf, scratch } from "./test/rig.ts";
import { LineTransport } from "./wire/line-transport.ts";

type Paused = readonly (AdapterCall & { readonly requestState?: string })[];

const idOf = (state: string | undefined) => readPlace(state)?.request ?? "";

/** Each run has a gateway of its own, so a question is always answered at another. */
async function make(setup: AdapterSetup, calls: Paused, respond: (request: string) => object | undefined) {
  const { guard, thread, tools, signal, defer } = setup;
  const upstream = createMcpHandler(() => {
    const server = new McpServer({ name: "shop", version: "1" });
    for (const { name, inputSchema, execute } of tools) {
      server.registerTool(name, { inputSchema }, async (args) => ({
        content: [{ type: "text", text: JSON.stringify(await execute(args)) }],
      }));
    }
    return server;
  });
  const servers = { shop: { url: "http://shop.test/mcp", fetch: fetchOf(upstream.fetch) } };
  const gateway = createGateway(guard, { servers, pins: scratch() });
  defer(() => gateway.close());
  const [input, output] = [new PassThrough(), new PassThrough()];
  void gateway.serveStdio({ principal: thread.principal, thread: thread.id }, input, output);
  const { client } = await clientOn(new LineTransport(output, input), "new", () => ({ action: "cancel" }));

  const results: Record<string, string> = {};
  async function put(call: Paused[number]): Promise<Paused> {
    const { id, tool, args, requestState } = call;
    const permission = respond(idOf(requestState));
    const params = {
      name: tool,
      arguments: args,
      requestState,
      inputResponses: permission && { permission },
    };
    const result = await client.request(
      { method: "tools/call", params },
      { signal, allowInputRequired: true },
    );
    if (isInputRequiredResult(result)) return [{ ...call, requestState: result.requestState }];
    results[id] = JSON.stringify(result.content);
    return [];
  }
  const answered = calls.filter(({ requestState }) => respond(idOf(requestState)));
  const first = await Promise.all(answered.map(put));
  const state = [first, await Promise.all(calls.filter((call) => !answered.includes(call)).map(put))].flat(2);
  return {
    state,
    results,
    requests: state.map((call) => ({ id: idOf(call.requestState), audience: "chat" as const })),
  };
}

const responseOf = (answer: Answer | undefined) => answer && { action: "accept", content: { answer } };

const driver: AdapterDriver<Paused> = {
  lacks: ["messages", "edits", "operator"],
  send: (setup, { calls }) => make(setup, calls, () => undefined),
  resume: (setup, answers, state) => make(setup, state, (id) => responseOf(answers[id])),
  dismiss: (setup, state) => make(setup, state, () => ({ action: "cancel" })),
};

for (const { name, run } of adapterSuite(driver)) test(name, run);
