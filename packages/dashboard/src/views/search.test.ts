import { expect, test } from "vitest";
import { matcher } from "./search.ts";

test.each([
  ["CARD(a.b|[c])", true],
  ["card(a.b|[d])", false],
  ["a.b c+", false],
  ["\\ {", false],
  ["  zoë  ΟΔΟΣ ", true],
  ["ZOE\u0308", true],
  ["", true],
])("a search for %j is for its words as text", (search, found) => {
  expect(matcher(search)(["read Wallet:Card(a.b|[c])", undefined, "Zoe\u0308 οδος"])).toBe(found);
});
