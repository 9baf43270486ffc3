import type { SignatureOptions } from "./signature.ts";

interface McpResult {
  readonly content: readonly { readonly type: string; readonly text?: string }[];
  readonly isError?: boolean;
}

function isMcpResult(result: unknown): result is McpResult {
  const content = (result as Partial<McpResult> | undefined)?.content;
  return Array.isArray(content) && content.every((block) => typeof block?.type === "string");
}

/** MCP reports a failure in the result. */
export function isFailure(result: unknown): boolean {
  return isMcpResult(result) && result.isError === true;
}

/** The data in a result, for `each` and for rules. One framework hands over as text what another does not. */
export function decodeResult(result: unknown, decode: SignatureOptions["result"]): unknown {
  const given = isMcpResult(result) ? result.content.flatMap((block) => block.text ?? []).join("\n") : result;
  if (typeof given === "string") return (decode ?? JSON.parse)(given);
  return decode ? decode(JSON.stringify(given)) : given;
}

/** The admitted items in the form that the result had. Nothing else of it is kept, since any part could repeat them. */
export function encodeItems(items: readonly unknown[], original: unknown): unknown {
  if (isMcpResult(original)) return { content: [{ type: "text", text: JSON.stringify(items) }] };
  return typeof original === "string" ? JSON.stringify(items) : items;
}

/** A result together with what the model must be told about it. */
export function withNotice(value: unknown, notice: string): unknown {
  if (isMcpResult(value)) return { content: [...value.content, { type: "text", text: notice }] };
  return typeof value === "string" ? `${value}\n\n${notice}` : { items: value, notice };
}
