import { ConfigError } from "../errors.ts";
import { quoteLongIds } from "../exact-json.ts";
import type { SignatureOptions } from "./signature.ts";

interface McpResult {
  readonly content: readonly { readonly type: string; readonly text?: string }[];
  readonly isError?: boolean;
}

const MCP_KEY = /^(content|isError|structuredContent|resultType|_meta)$/;
const MCP_BLOCK = /^(text|image(_url)?|audio|resource(_link)?|file|media)$/;

/** Many APIs call the list in a page `content` too. */
function isMcpResult(result: unknown): result is McpResult {
  const content = (result as Partial<McpResult> | undefined)?.content;
  if (!Array.isArray(content)) return false;
  return content.length
    ? content.every(
        (block) => MCP_BLOCK.test(block?.type) && (block.type !== "text" || typeof block.text === "string"),
      )
    : Object.keys(result as object).every((key) => MCP_KEY.test(key));
}

/** MCP reports a failure in the result. One with blocks or keys that we do not know has failed all the same. */
export function isFailure(result: unknown): boolean {
  const { isError, content } = (result ?? {}) as Partial<McpResult>;
  return (
    isError === true && Array.isArray(content) && content.every((block) => typeof block?.type === "string")
  );
}

/** The data in a result, for `each` and for rules. One framework hands over as text what another does not. */
export function decodeResult(result: unknown, decode: SignatureOptions["result"]): unknown {
  const isMcp = isMcpResult(result);
  if (isMcp && !result.content.length) return [];
  const given = isMcp ? result.content.flatMap((block) => block.text ?? []).join("\n") : result;
  if (!decode && typeof given !== "string") return given;
  const data = (decode ?? JSON.parse)(
    typeof given === "string" ? quoteLongIds(given) : JSON.stringify(given),
  );
  if (!(data instanceof Promise)) return data;
  data.catch(() => {});
  throw new ConfigError("A signature's result function must not be async.");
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
