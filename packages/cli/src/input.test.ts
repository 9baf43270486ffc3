import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { type Line, readLines } from "./input.ts";
import type { Host } from "./session.ts";

async function linesOf(chunks: Iterable<Buffer>): Promise<Line[]> {
  const lines = [];
  for await (const line of readLines({ stdin: () => Readable.from(chunks) } as unknown as Host, "-"))
    lines.push(line);
  return lines;
}

it("reads the same lines and numbers wherever the bytes are cut", async () => {
  const texts = fc.array(fc.constantFrom("", " ", "a", "é\u2028😀"));
  await fc.assert(
    fc.asyncProperty(
      texts,
      fc.constantFrom("\n", "\r\n", "\r"),
      fc.integer({ min: 1, max: 5 }),
      async (lines, end, size) => {
        const bytes = Buffer.from(`\uFEFF${lines.join(end)}`);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
          bytes.subarray(at * size, (at + 1) * size),
        );
        expect(await linesOf(chunks)).toEqual(
          lines.flatMap((text, at) => (text.trim() ? { number: at + 1, text } : [])),
        );
      },
    ),
  );
});

it("refuses a line that never ends", async () => {
  function* endless() {
    for (;;) yield Buffer.alloc(2 ** 20, "a");
  }
  await expect(linesOf(endless())).rejects.toThrow("standard input:1 has more than");
});
