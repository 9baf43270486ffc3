import { test } from "vitest";
import { matchesOneGuard } from "../stores/test/model.ts";
import { memoryStore } from "./memory-store.ts";

test("several guards on one store decide as one guard alone does", async () => {
  const store = memoryStore();
  await matchesOneGuard(() => store, 150);
});
