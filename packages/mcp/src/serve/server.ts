import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { IDENTITY } from "../identity.ts";
import type { McpCaller } from "../options.ts";
import type { Station } from "../station.ts";
import type { ListKind } from "../upstream/upstream.ts";
import { complete, getPrompt } from "./prompts.ts";
import { listResources, readResource } from "./resources.ts";
import { callTool, listTools } from "./tools.ts";
import { offers, type Visit } from "./visit.ts";

/** What a client has cached never meets the guard. */
const UNCACHED = { ttlMs: 0, cacheScope: "private" } as const;
const CHANGING = { listChanged: true };

/** What a client talks to. It has these methods and no others, so nothing unknown is ever passed on. */
export function createServer(
  station: Station,
  isOld: boolean,
  callerOf: (context: ServerContext) => McpCaller,
): Server {
  const { guard, fleet, pins } = station;
  const capabilities = {
    tools: CHANGING,
    ...(offers(guard, "resources/read") && { resources: CHANGING }),
    ...(offers(guard, "prompts/get") && { prompts: CHANGING }),
    ...(offers(guard, "completion/complete") && { completions: {} }),
  };
  const server = new Server(IDENTITY, { capabilities });
  const hints = isOld ? {} : UNCACHED;

  function visit(context: ServerContext): Visit {
    const request = context.mcpReq;
    const declared: ClientCapabilities | undefined = isOld
      ? server.getClientCapabilities()
      : Object(request.envelope)[CLIENT_CAPABILITIES_META_KEY];
    const conversation = station.conversationOf(callerOf(context));
    return { guard, fleet, pins, conversation, request, isOld, capabilities: declared ?? {} };
  }

  server.setRequestHandler("tools/call", ({ params }, context) => callTool(visit(context), server, params));
  server.setRequestHandler("tools/list", async (_, context) => {
    const tools = await station.offer(callerOf(context), await listTools(visit(context)));
    return { tools, ...hints };
  });
  if (capabilities.resources) {
    server.setRequestHandler("resources/read", async ({ params }, context) => {
      const result = await readResource(visit(context), params.uri);
      return "contents" in result ? { ...result, ...hints } : result;
    });
    server.setRequestHandler("resources/list", async (_, context) => ({
      resources: await listResources(visit(context)),
      ...hints,
    }));
    server.setRequestHandler("resources/templates/list", async () => ({
      resourceTemplates: (await fleet.templates()).map(({ item }) => item),
      ...hints,
    }));
  }
  if (capabilities.prompts) {
    server.setRequestHandler("prompts/get", ({ params }, context) => getPrompt(visit(context), params));
    server.setRequestHandler("prompts/list", async () => ({
      prompts: (await fleet.prompts()).map(({ item }) => item),
      ...hints,
    }));
  }
  if (capabilities.completions)
    server.setRequestHandler("completion/complete", ({ params }, context) =>
      complete(visit(context), params),
    );
  return server;
}

/** Tells a client on a lasting connection when a list changes. */
export function announceChanges(station: Station, server: Server): Server {
  server.onclose = station.onChange((kind: ListKind) => {
    if (!server.getCapabilities()[kind]) return;
    server.notification({ method: `notifications/${kind}/list_changed` }).catch(() => {});
  });
  return server;
}
