import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { SpecError } from "../errors.ts";
import { LIMITS } from "../limits.ts";

export type Body = Uint8Array<ArrayBuffer>;

/** A repeated name gives a list, since servers differ on which value they take. */
export function readPairs(pairs: Iterable<[string, unknown]>): Record<string, unknown> {
  const grouped = [...Map.groupBy(pairs, ([name]) => name.replace(/\[\d*\]$/, ""))];
  return Object.fromEntries(
    grouped.map(([name, all]) => {
      const values = all.map(([, value]) => (value instanceof Blob ? { size: value.size } : value));
      return [name, values.length === 1 ? values[0] : values];
    }),
  );
}

/** JSON or a form. Anything else is a text that names it, so that no field can be read from it. */
export async function readBody(body: Body | undefined, headers: Headers): Promise<unknown> {
  if (!body?.length) return undefined;
  const type = headers.get("content-type") ?? "";
  try {
    if (!headers.has("content-encoding") && !/charset=(?!"?utf-?8)/i.test(type)) {
      const text = new TextDecoder().decode(body);
      if (!/^\s*(application\/x-www-form-urlencoded|multipart\/form-data)/i.test(type)) return readJson(text);
      // Many servers parse JSON whatever its stated type.
      if (!/^\s*[[{]/.test(text)) return readPairs(await new Response(body, { headers }).formData());
    }
  } catch {
    // It is described below.
  }
  return `${body.length} bytes that are not plain JSON or a form (SHA-256 ${bytesToHex(sha256(body))})`;
}

/** Keeps the digits of long numbers, and refuses repeated keys, on which parsers disagree. */
function readJson(text: string): unknown {
  let keys = -1;
  const data = JSON.parse(
    text,
    function (this: unknown, _key, value: unknown, context?: { source?: string }) {
      if (!Array.isArray(this)) keys++;
      return typeof value === "number" && /^[-\d.]{16,}$/.test(context?.source ?? "")
        ? context?.source
        : value;
    },
  );
  const outsideStrings = text.replace(/\\./gs, "").replace(/"[^"]*"/g, "");
  if (outsideStrings.split(":").length - 1 !== keys) throw new SyntaxError("A key is repeated.");
  return data;
}

/** Reads a request's body once, so that what is checked is what is sent. */
export async function bytesOf(request: Request): Promise<Body | undefined> {
  if (!request.body) return undefined;
  let size = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      checkBodySize(size);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(request.body.pipeThrough(counted)).arrayBuffer());
}

export function checkBodySize(size: number): void {
  if (size > LIMITS.requestBody)
    throw new SpecError(`A request's body may have at most ${LIMITS.requestBody} bytes.`);
}
