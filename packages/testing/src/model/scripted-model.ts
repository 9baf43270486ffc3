import type { MockService } from "../network.ts";
import { anthropic } from "./anthropic.ts";
import { openaiChat } from "./openai-chat.ts";
import { openaiResponses } from "./openai-responses.ts";
import { type ModelRequest, type Step, type ToolResult, toTurn } from "./script.ts";
import type { Part, StreamEvent, WireFormat } from "./wire.ts";

const FORMATS: readonly WireFormat[] = [openaiChat, openaiResponses, anthropic];

export interface ScriptedModel extends MockService {
  /** The base URL to give an OpenAI or an Anthropic client. */
  readonly url: string;
  readonly requests: readonly ModelRequest[];
  /** The tool results in the latest request. */
  readonly results: readonly ToolResult[];
  /** How many steps have not been played. */
  readonly remaining: number;
  /** Adds steps to the end of the script. */
  script(...steps: readonly Step[]): void;
}

/**
 * A model endpoint that plays one step for each request, in the wire format of whichever client asks.
 *
 * @example
 * const model = scriptedModel([toolCall("get_card", { card: "visa" }), "Done."]);
 * const openai = createOpenAI({ baseURL: model.url, apiKey: "none" });
 */
export function scriptedModel(
  steps: readonly Step[] = [],
  { origin = "https://model.test" } = {},
): ScriptedModel {
  const script = [...steps];
  const requests: ModelRequest[] = [];
  // A Responses client may send a reference in place of a call that the provider has stored.
  const toolOfCall = new Map<string, string>();

  async function complete(format: WireFormat, body: Record<string, unknown>): Promise<Response> {
    const { parts, tools, forcedTool } = format.read(body as never);
    const results: ToolResult[] = [];
    for (const part of parts) {
      if (part.kind === "call") toolOfCall.set(part.id, part.tool);
      if (part.kind === "result")
        results.push({ id: part.id, tool: toolOfCall.get(part.id) ?? "", text: part.text });
    }
    const messages = parts.flatMap((part) =>
      part.kind === "text" ? { role: part.role, text: part.text } : [],
    );
    const request = { format: format.name, stream: body.stream === true, tools, messages, results, body };
    requests.push(request);
    checkEveryCallIsAnswered(parts);

    const step = script.shift();
    if (step === undefined) throw new Error(`The script has no step for request ${requests.length}.`);
    const turn = toTurn(
      typeof step === "function" ? await step(request) : step,
      String(body.model),
      forcedTool,
    );
    for (const call of turn.calls) toolOfCall.set(call.id, call.tool);
    return request.stream ? eventStream(format.stream(turn)) : Response.json(format.reply(turn));
  }

  return {
    origin,
    url: `${origin}/v1`,
    requests,
    get results() {
      return requests.at(-1)?.results ?? [];
    },
    get remaining() {
      return script.length;
    },
    script: (...more) => void script.push(...more),
    async fetch(request) {
      const { pathname } = new URL(request.url);
      const format = FORMATS.find(({ path }) => pathname.endsWith(path));
      if (!format) return rejection(404, `The scripted model has no endpoint ${pathname}.`);
      try {
        return await complete(format, (await request.json()) as Record<string, unknown>);
      } catch (error) {
        // Clients do not retry a 400, so the test fails at once with this message.
        return rejection(400, String(error));
      }
    },
  };
}

/** Real providers reject such a conversation, so a test must not pass with one. */
function checkEveryCallIsAnswered(parts: readonly Part[]): void {
  const open = new Map<string, string>();
  for (const part of parts) {
    if (part.kind === "call") open.set(part.id, part.tool);
    if (part.kind === "result") open.delete(part.id);
  }
  if (open.size) throw new Error(`No tool result was sent for the call of ${[...open.values()].join(", ")}.`);
}

function eventStream(events: Iterable<StreamEvent>): Response {
  const lines = Array.from(events, ({ event, data }) => {
    const text = typeof data === "string" ? data : JSON.stringify(data);
    return `${event ? `event: ${event}\n` : ""}data: ${text}\n\n`;
  });
  return new Response(lines.join(""), { headers: { "content-type": "text/event-stream" } });
}

function rejection(status: number, message: string): Response {
  return Response.json({ type: "error", error: { type: "invalid_request_error", message } }, { status });
}
