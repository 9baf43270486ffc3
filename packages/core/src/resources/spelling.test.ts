import { expect, test } from "vitest";
import { openShop } from "../guard/test/shop.ts";

const UUID = "550e8400-e29b-41d4-a716-446655440000";
const OTHER_UUID = UUID.replace("550", "551");

test.each([
  [UUID, UUID.replaceAll("-", "").toUpperCase(), OTHER_UUID],
  [UUID, `{${UUID}}`, `{${OTHER_UUID}}`],
  ["2026-06-01", "2026/6/1", "2026/1/6"],
  ["2026-06-01T10:00:00Z", "2026-06-01T12:00:00.000+02:00", "2026-06-01T10:00:00+02:00"],
])("%s could be %s, and is not %s", async (first, same, other) => {
  const { call } = openShop({
    tools: { enter: [], approve: [], pay: [] },
    policy: `rule a: forbid call approve(id: $id) when seen call enter(id: $id)
      rule b: forbid call pay(id: $id) unless seen call enter(id: $id)`,
  });
  await call("enter", { id: first });
  expect([await call("approve", { id: same }), await call("approve", { id: other })]).toEqual([
    "forbidden",
    "ran",
  ]);
  expect([await call("pay", { id: same }), await call("pay", { id: first })]).toEqual(["forbidden", "ran"]);
});
