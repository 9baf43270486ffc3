import { PassThrough } from "node:stream";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { clientOn, rig, shop, stdio } from "../test/rig.ts";
import { LineTransport } from "./line-transport.ts";
import { markingFetch, parseMessage, unmark, withLongsAsText } from "./long-integers.ts";

const inPieces = (text: string, size: number) => {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
};
const messages = fc
  .tuple(fc.bigInt(), fc.jsonValue({ maxDepth: 2, stringUnit: "grapheme" }), fc.integer({ min: 1, max: 50 }))
  .map(([id, rest, size]) => ({
    text: `{"result":{"structuredContent":{"id":${id},"rest":${JSON.stringify(rest)}}}}`,
    size,
  }));

it("a message comes through lines or events as it was, however it is cut up", async () => {
  await fc.assert(
    fc.asyncProperty(messages, async ({ text, size }) => {
      const input = new PassThrough();
      const transport = new LineTransport(input, new PassThrough());
      const heard: string[] = [];
      transport.onmessage = (message) => void heard.push(JSON.stringify(message));
      await transport.start();
      for (const piece of inPieces(`Starting…\n{oops\n\uFEFF${text}\r\n\n${text}\n`, size))
        input.write(piece);
      input.end();
      await transport.closed;
      expect(heard).toEqual([text, text]);

      const body = ReadableStream.from(inPieces(`data:${text}\r\n\r\n`, size));
      const fetch = markingFetch(
        async () => new Response(body, { headers: { "content-type": "text/event-stream" } }),
      );
      const { result } = JSON.parse((await (await fetch("http://shop.test")).text()).slice("data:".length));
      expect(JSON.stringify({ result: unmark(result) })).toBe(text);
    }),
  );
});

it("an item's long id is text for the guard, and a number again for the client", async () => {
  const text = '{"structuredContent":{"id":9007199254740993}}';
  const { result } = parseMessage(`{"result":${text}}`) as { result: object };
  const shown = await withLongsAsText(result, (data) => {
    expect(data).toEqual({ structuredContent: { id: "9007199254740993" } });
    return data;
  });
  expect(JSON.stringify(shown)).toBe(text);
});

it("a long id is checked, sent and returned with its own digits", async () => {
  const options = { tools: { echo: "read Shop:Order($id)" }, grants: "read Shop:Order(9007199254740993)" };
  const { client } = await clientOn(stdio(rig({ servers: { shop: shop("new") } }, options).gateway), "old");
  const echo = async (digits: string) =>
    JSON.stringify(await client.callTool({ name: "echo", arguments: { id: Object(JSON).rawJSON(digits) } }));
  expect(await echo("9007199254740993")).toContain('"structuredContent":{"id":9007199254740993}');
  expect(await echo("9007199254740992")).toContain("Permission denied");
});
