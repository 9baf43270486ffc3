// These stop before a browser is started. The browser's system suite runs both commands on a page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { office } from "../test/office.ts";

const PAGE = "https://shop.test/";

it("says what the configuration must export", async () => {
  const { ac4a } = office();
  expect(await ac4a("site", "check", PAGE)).toMatchObject({ code: 2, err: expect.stringContaining("sites") });
  expect(await ac4a("site", "suggest", PAGE)).toMatchObject({
    code: 2,
    err: expect.stringContaining("model"),
  });
});

it("never puts a draft in place of a mapping", async () => {
  const { ac4a, cwd, file } = office();
  const { code, err } = await ac4a("site", "suggest", PAGE, "--out", file("shop.json", "mine"));
  expect([code, readFileSync(join(cwd, "shop.json"), "utf8")]).toEqual([2, "mine"]);
  expect(err).toContain("shop.json exists");
});
