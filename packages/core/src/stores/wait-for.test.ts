import { test } from "vitest";
import { hearsAnswers } from "./test/hearing.ts";
import { sqliteSite } from "./test/site.ts";

test("waitFor hears an answer from another process on SQLite", async (context) => {
  await hearsAnswers(await sqliteSite(), context);
});
