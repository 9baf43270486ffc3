import type { Shown } from "@ac4a/core";
import type { JSONValue, Tool, ToolResultPart } from "ai";

type Output = ToolResultPart["output"];

/** Tells the model that items were withheld, without changing the type of what the tool gives. */
export class ModelOutputs {
  readonly #tool: Tool;
  /** By call id, for results that have no place for a notice. */
  #cut: Map<string, Shown> | undefined;

  constructor(tool: Tool) {
    this.#tool = tool;
  }

  /** What `execute` gives for a result. The notice goes into it where it fits, since there it outlasts a chat UI's round trip. */
  keep(toolCallId: string, shown: Shown): unknown {
    const { value, withheld, forModel } = shown;
    this.#cut?.delete(toolCallId);
    const parsed = typeof value === "string" && this.#tool.toModelOutput;
    if (!withheld || !(Array.isArray(value) || parsed)) return forModel;
    this.#cut ??= new Map();
    this.#cut.set(toolCallId, shown);
    return value;
  }

  toModelOutput(event: Parameters<NonNullable<Tool["toModelOutput"]>>[0]): Output | PromiseLike<Output> {
    const cut = this.#cut?.get(event.toolCallId);
    const shown = cut?.value === event.output ? cut : undefined;
    if (!this.#tool.toModelOutput) return plain(shown ? shown.forModel : event.output);
    const output = this.#tool.toModelOutput(event);
    const notice = shown?.notice;
    return notice ? Promise.resolve(output).then((given) => withNotice(given, notice)) : output;
  }
}

/** What the SDK does for a tool with no `toModelOutput`. */
function plain(output: unknown): Output {
  if (typeof output === "string") return { type: "text", value: output };
  return { type: "json", value: JSON.parse(JSON.stringify(output) ?? "null") };
}

function withNotice(output: Output, notice: string): Output {
  switch (output.type) {
    case "text":
    case "error-text":
      return { ...output, value: `${output.value}\n\n${notice}` };
    case "json":
    case "error-json":
      return { ...output, value: { result: output.value as JSONValue, notice } };
    case "content":
      return { ...output, value: [...output.value, { type: "text", text: notice }] };
    default:
      return output;
  }
}
