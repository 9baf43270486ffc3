import * as fc from "fast-check";
import { expect, test } from "vitest";
import { visible } from "./visible.ts";

test("what a screen would obey or leave out is spelt out, and other text is kept", () => {
  expect(visible("a\x1b\u202e\ufe0f\u3164\u{e0041}\n")).toBe(
    String.raw`a\u001b\u202e\ufe0f\u3164\udb40\udc41\u000a`,
  );
  expect(visible("Zoë 接 שלום 🙂")).toBe("Zoë 接 שלום 🙂");
});

test("JSON keeps its meaning", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      expect(JSON.parse(visible(JSON.stringify(text)))).toBe(text);
    }),
    { seed: 1 },
  );
});
