import { ConfigError } from "../errors.ts";
import { quoteLongIds } from "../exact-json.ts";
import { isFailure, isMcpResult, isPlainFailure, listIn, textsOf, withItems } from "./mcp-result.ts";
import type { SignatureOptions } from "./signature.ts";

export { isFailure };

type Decode = SignatureOptions["result"];

/** The data in a result, for rules. One framework hands over as text what another does not. */
export function decodeResult(result: unknown, decode: Decode): unknown {
  if (!isMcpResult(result)) return decodeValue(result, decode);
  const texts = textsOf(result);
  if (!texts.length && !result.content.length) return [];
  for (const text of texts.slice(0, -1)) {
    try {
      return decodeValue(text, decode);
    } catch {
      // It was prose, and the data is in another part.
    }
  }
  return decodeValue(texts.at(-1) ?? "", decode);
}

/** The data in a result, for `each`, which takes it only if it is a list. */
export function decodeItems(result: unknown, decode: Decode): unknown {
  return isMcpResult(result) && !decode ? listIn(result) : decodeResult(result, decode);
}

/** Whether a result may hold items. What went wrong is for the model to read, unless `decode` finds items in it. */
export function mayHoldItems(result: unknown, decode: Decode): boolean {
  if (result === undefined || result === null) return false;
  if (!isMcpResult(result) || !isPlainFailure(result)) return true;
  try {
    return Array.isArray(decodeResult(result, decode));
  } catch {
    return false;
  }
}

function decodeValue(given: unknown, decode: Decode): unknown {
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
  if (isMcpResult(original)) return withItems(original, items);
  return typeof original === "string" ? JSON.stringify(items) : items;
}

/** A result together with what the model must be told about it. */
export function withNotice(value: unknown, notice: string): unknown {
  if (isMcpResult(value)) return { ...value, content: [...value.content, { type: "text", text: notice }] };
  return typeof value === "string" ? `${value}\n\n${notice}` : { items: value, notice };
}
