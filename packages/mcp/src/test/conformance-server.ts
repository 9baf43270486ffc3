// What the scenarios of the official conformance suite ask a server to have.
import { randomUUID } from "node:crypto";
import {
  CLIENT_CAPABILITIES_META_KEY,
  createMcpHandler,
  hostHeaderValidationResponse,
  type InputRequests,
  inputRequired,
  isLegacyRequest,
  localhostAllowedHostnames,
  ProtocolError,
  ResourceNotFoundError,
  Server,
  type ServerContext,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";

type Request_ = ServerContext["mcpReq"];
type Run = (args: Record<string, string>, request: Request_) => unknown;

const words = (text: string) => ({ type: "text", text });
const say = (text: string) => ({ content: [words(text)] });
const image = { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" };
const embedded = (uri: string) => ({
  type: "resource",
  resource: { uri, mimeType: "text/plain", text: "Embedded." },
});
const string = { type: "string" };
const titled = ["a", "b"].map((value) => ({ const: value, title: value.toUpperCase() }));

const form = (properties: object) =>
  ({
    method: "elicitation/create",
    params: { message: "Well?", requestedSchema: { type: "object", properties } },
  }) as InputRequests[string];
const sampling = inputRequired.createMessage({
  messages: [{ role: "user", content: { type: "text", text: "Well?" } }],
  maxTokens: 100,
});
const roots = inputRequired.listRoots();
const name = form({ name: string });

/** Asks until it has every answer. */
function asking(inputRequests: InputRequests, requestState?: string): Run {
  return (_, { inputResponses = {}, requestState: state }) => {
    if (state() !== undefined && state() !== requestState) throw new ProtocolError(-32602, "Invalid state");
    const isAnswered = Object.keys(inputRequests).every((key) => key in inputResponses);
    return isAnswered
      ? say(`state-ok ${JSON.stringify(inputResponses)}`)
      : inputRequired({ inputRequests, requestState });
  };
}

const TOOLS: Record<string, Run> = {
  simple_text: () => say("Text."),
  image_content: () => ({ content: [image] }),
  audio_content: () => ({ content: [{ type: "audio", mimeType: "audio/wav", data: "UklGRg==" }] }),
  embedded_resource: () => ({ content: [embedded("test://embedded-resource")] }),
  multiple_content_types: () => ({
    content: [words("Text."), image, embedded("test://mixed-content-resource")],
  }),
  error_handling: () => ({ ...say("It failed."), isError: true }),
  async tool_with_logging(_, { log }) {
    for (const line of ["started", "processing", "completed"]) await log("info", line);
    return say("Logged.");
  },
  async tool_with_progress(_, { notify, _meta }) {
    for (const progress of [0, 50, 100])
      await notify({
        method: "notifications/progress",
        params: { progressToken: _meta?.progressToken, progress, total: 100 },
      });
    // The suite's own client drops progress that arrives together with the result.
    await new Promise((resolve) => setTimeout(resolve, 500));
    return say("Done.");
  },
  sampling: asking({ sampling }),
  elicitation: asking({ user: form({ username: string, email: string }) }),
  elicitation_sep1034_defaults: asking({
    user: form({
      name: { ...string, default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { ...string, enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
  }),
  elicitation_sep1330_enums: asking({
    user: form({
      untitledSingle: { ...string, enum: ["a", "b"] },
      titledSingle: { ...string, oneOf: titled },
      legacyEnum: { ...string, enum: ["a", "b"], enumNames: ["A", "B"] },
      untitledMulti: { type: "array", items: { ...string, enum: ["a", "b"] } },
      titledMulti: { type: "array", items: { anyOf: titled } },
    }),
  }),
  missing_capability: asking({ sampling }),
  streaming_elicitation: asking({ name }),
  logging_tool: (_, { log }) => log("info", "Hello.").then(() => say("Logged.")),
  trigger_tool_change: () => modern.notify.toolsChanged() ?? say("Changed."),
  trigger_prompt_change: () => modern.notify.promptsChanged() ?? say("Changed."),
  input_required_result_elicitation: asking({ user_name: name }),
  input_required_result_sampling: asking({ capital_question: sampling }),
  input_required_result_list_roots: asking({ client_roots: roots }),
  input_required_result_request_state: asking({ confirm: form({ ok: { type: "boolean" } }) }, "state"),
  input_required_result_tampered_state: asking({ confirm: form({ ok: { type: "boolean" } }) }, "state"),
  input_required_result_multiple_inputs: asking(
    { user_name: name, greeting: sampling, client_roots: roots },
    "state",
  ),
  input_required_result_multi_round(_, { requestState }) {
    const round = Number(requestState() ?? 0) + 1;
    return round > 2
      ? say("Done.")
      : inputRequired({ inputRequests: { [`step${round}`]: name }, requestState: `${round}` });
  },
  input_required_result_capabilities(args, request) {
    const declared = Object(request.envelope)[CLIENT_CAPABILITIES_META_KEY];
    return asking({ ...(declared.sampling && { sampling }), ...(declared.elicitation && { name }) })(
      args,
      request,
    );
  },
};

const chat = (...blocks: object[]) => ({ messages: blocks.map((content) => ({ role: "user", content })) });
const PROMPTS: Record<string, Run> = {
  simple_prompt: () => chat(words("Simple.")),
  prompt_with_arguments: ({ arg1, arg2 }) => chat(words(`arg1='${arg1}', arg2='${arg2}'`)),
  prompt_with_embedded_resource: ({ resourceUri = "" }) => chat(embedded(resourceUri)),
  prompt_with_image: () => chat(image),
  input_required_result_prompt: (_, { inputResponses }) =>
    inputResponses
      ? chat(words("Thanks."))
      : inputRequired({ inputRequests: { user_context: form({ context: string }) } }),
};

const RESOURCES: Record<string, object> = {
  "test://static-text": { mimeType: "text/plain", text: "Text." },
  "test://static-binary": { mimeType: "image/png", blob: image.data },
  "test://template/123/data": { mimeType: "application/json", text: '{"id":"123"}' },
};

function conformanceServer(): Server {
  const changing = { listChanged: true };
  const capabilities = {
    tools: changing,
    prompts: changing,
    resources: { subscribe: true },
    completions: {},
    logging: {},
  };
  const server = new Server({ name: "conformance", version: "1" }, { capabilities });
  const listed = (table: object) =>
    Object.keys(table).map((name) => ({ name: `test_${name}`, description: name }));
  const run = (table: Record<string, Run>, { name = "", arguments: args = {} }, { mcpReq }: ServerContext) =>
    table[name.slice("test_".length)]?.(args, mcpReq) as never;
  server.setRequestHandler("tools/list", () => ({
    tools: listed(TOOLS).map((tool) => ({ ...tool, inputSchema: { type: "object" } })),
  }));
  server.setRequestHandler("tools/call", ({ params }, context) => run(TOOLS, params, context));
  server.setRequestHandler("prompts/list", () => ({ prompts: listed(PROMPTS) }));
  server.setRequestHandler("prompts/get", ({ params }, context) => run(PROMPTS, params, context));
  server.setRequestHandler("resources/list", () => ({
    resources: Object.keys(RESOURCES).map((uri) => ({ uri, name: uri, description: uri })),
  }));
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: [{ name: "data", uriTemplate: "test://template/{id}/data" }],
  }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    if (!RESOURCES[uri]) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, ...RESOURCES[uri] }] } as never;
  });
  server.setRequestHandler("resources/subscribe", () => ({}));
  server.setRequestHandler("resources/unsubscribe", () => ({}));
  server.setRequestHandler("completion/complete", () => ({ completion: { values: ["test"] } }));
  return server;
}

const modern = createMcpHandler(conformanceServer);
const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();

/** Serves both revisions. */
export async function conformanceHandler(request: Request): Promise<Response> {
  const foreign = hostHeaderValidationResponse(request, localhostAllowedHostnames());
  if (foreign) return foreign;
  if (!(await isLegacyRequest(request))) return modern.fetch(request);
  const known = sessions.get(request.headers.get("mcp-session-id") ?? "");
  if (known) return known.handleRequest(request);
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => void sessions.set(id, transport),
  });
  await conformanceServer().connect(transport);
  return transport.handleRequest(request);
}
