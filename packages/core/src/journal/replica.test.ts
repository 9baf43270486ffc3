import { test } from "vitest";
import { matchesOneGuard } from "../stores/test/model.ts";
import { memoryStore } from "./memory-store.ts";

const POLICY = `
  rule rate per principal: forbid call buy(item: $item) when count call buy(item: $item) within 3s > 2
  rule mixing: forbid buy Shop:Item(rum) when seen done buy Shop:Item(tea) since buy Shop:Item(jam)`;

test.each([
  ["grants alone", {}],
  ["rules", { policy: POLICY }],
  ["rules and standing grants", { policy: POLICY, grants: "buy Shop:Item(?)" }],
])("with %s, several guards on one store decide as one guard alone does", async (_, options) => {
  const store = memoryStore();
  await matchesOneGuard(() => store, 60, options);
});
