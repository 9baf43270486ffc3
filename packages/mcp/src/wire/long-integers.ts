// JSON.parse rounds an integer above 2^53, and the id that it was then names another record.
import { randomUUID } from "node:crypto";
import { parseExactly } from "@ac4a/core/internal";
import type { UrlConfig } from "../options.ts";

const { rawJSON } = JSON as JSON & { rawJSON(text: string): unknown };
const LONG = /\d{16}/;
/** Nobody outside this process knows it, so no text can pass for a number. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g");

const isLong = (digits: string) => /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));

type Holder = Record<string, Record<string, unknown> | undefined> | null;

/** Where a message has data of a tool's own. Elsewhere the protocol's schemas want true numbers. */
const DATA = [
  ["params", "arguments"],
  ["result", "structuredContent"],
] as const;

function parse(text: string, keep: (digits: string) => unknown): unknown {
  const message = JSON.parse(text);
  const places = DATA.filter(([outer, inner]) => (message as Holder)?.[outer]?.[inner] !== undefined);
  if (!places.length || !LONG.test(text)) return message;
  const exact = parseExactly(text, (digits) => (isLong(digits) ? keep(digits) : Number(digits))) as Holder;
  for (const [outer, inner] of places) message[outer][inner] = exact?.[outer]?.[inner];
  return message;
}

/** Reads a message so that `JSON.stringify` writes the long integers in its data with the digits that they had. */
export function parseMessage(text: string): unknown {
  return parse(text, rawJSON);
}

/** For the SDK's HTTP client, which parses by itself: long integers reach it as marked text, for `unmark` to restore. */
export function markingFetch(send: NonNullable<UrlConfig["fetch"]> = fetch): typeof send {
  return async (url, init) => {
    const response = await send(url, init);
    const { ok, body, headers } = response;
    if (!ok || !body) return response;
    if (!/event-stream/i.test(headers.get("content-type") ?? ""))
      return new Response(mark(await response.text()), response);
    let rest = "";
    const marking = new TransformStream<string, string>({
      transform(chunk, output) {
        const end = chunk.lastIndexOf("\n") + 1;
        if (end) output.enqueue((rest + chunk.slice(0, end)).replace(/(?<=(?:^|\n)data:)[^\r\n]+/g, mark));
        rest = (end ? "" : rest) + chunk.slice(end);
      },
      flush: (output) => output.enqueue(rest),
    });
    const text = body.pipeThrough(new TextDecoderStream()).pipeThrough(marking);
    return new Response(text.pipeThrough(new TextEncoderStream()), response);
  };
}

function mark(text: string): string {
  try {
    return LONG.test(text) ? JSON.stringify(parse(text, (digits) => MARK + digits)) : text;
  } catch {
    return text;
  }
}

export function unmark<Result extends object>(result: Result): Result {
  if (!("structuredContent" in result)) return result;
  const text = JSON.stringify(result);
  if (!text.includes(MARK)) return result;
  return (parseMessage(`{"result":${text.replace(MARKED, "$1")}}`) as { result: Result }).result;
}

/** Has `change` work on data whose long integers are text, as the guard reads them, and makes them numbers again. */
export async function withLongsAsText(data: object, change: (data: unknown) => unknown): Promise<unknown> {
  const longs = new Set<unknown>();
  const plain = parseExactly(JSON.stringify(data), (digits) =>
    isLong(digits) && longs.add(digits) ? digits : Number(digits),
  );
  const changed = await change(plain);
  const { structuredContent } = Object(changed);
  if (!longs.size || structuredContent === undefined) return changed;
  const restore = (_: string, value: unknown) => (longs.has(value) ? rawJSON(value as string) : value);
  return { ...Object(changed), structuredContent: JSON.parse(JSON.stringify(structuredContent), restore) };
}
