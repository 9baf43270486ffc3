import { expect, test } from "vitest";
import { clientOf } from "../test/client.ts";
import { ran, travelGuard } from "../test/travel.ts";

test("one agent's flood of requests does not hide another's", async () => {
  let now = 0;
  const guard = travelGuard({ clock: () => now++ });
  for (let at = 0; at < 120; at++) await ran(guard, "get_card", { card: `c${at}` }, "ann", `t${at}`);
  await ran(guard, "get_card", { card: "visa" }, "bob");
  const { requests, total } = await clientOf(guard).call("GET requests", {});
  expect(total).toBe(121);
  expect(requests.map(({ args }) => args)).toEqual([
    ...Array.from({ length: 50 }, (_, at) => ({ card: `c${at}` })),
    { card: "visa" },
  ]);
});
