import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Site } from "@ac4a/browser";
import { expect, test, vi } from "vitest";
import { findChromium } from "../../packages/browser/src/launch.ts";
import { eventually, guardedAgent } from "../../packages/browser/src/test/agent.ts";
import { serve } from "../../packages/browser/src/test/site.ts";
import { office } from "../../packages/cli/src/test/office.ts";
import { ticTacToeSite, tripSite } from "./sites.ts";
import { webWorld } from "./test/world.ts";

/** The command line, with a configuration that has these named exports. */
async function commandLine(exports: (world: Awaited<ReturnType<typeof webWorld>>) => object) {
  const world = await webWorld({ grants: "read Game:GameId(45)" });
  const loadConfig = async () => ({ default: world.options, ...exports(world) });
  return { ...office({}, { loadConfig }), world };
}

test("site check reports matches, needs, unmapped controls and requests", async () => {
  const { ac4a, world } = await commandLine(({ trips }) => ({ sites: [tripSite(trips)] }));
  const { code, out } = await ac4a("site", "check", `${world.trips}/calendar`);
  expect(code).toBe(0);
  expect(out).toMatch(/region +#events +1 match/);
  expect(out).toMatch(/\.event\) +5 matches +read Calendar:Year\(2026\)::Month\(6\)::Day\(8\)/);
  expect(out).toMatch(/no mapping:.*button +Reverse/s);
  expect(out).not.toMatch(/button +Add/);
  expect(out).toMatch(/^No problems.*GET \S+\/api\/events +1 request/s);
});

test("site check fails on a mapping that is out of date, and says why", async () => {
  const { ac4a, file, world } = await commandLine(() => ({}));
  const stale = JSON.stringify(ticTacToeSite(world.games)).replace(".game", ".row").replaceAll("href", "rel");
  const { code, out } = await ac4a("site", "check", world.games, "--site", file("games.json", stale));
  expect(code).toBe(1);
  expect(out).toMatch(/\.row\) +0 matches/);
  expect(out).toMatch(/^\d problems:.*No entry maps 3.*Selectors:/s);
  expect(out).toContain('The value id of "button" is missing');
});

test("site record drafts the routes of what was done, once the window is closed", async () => {
  const { ac4a, cwd, file } = office();
  const { origin, requests } = await serve({
    "/": `<script>fetch("/docs/7", { method: "DELETE" }).then(() => fetch("/done"))</script>`,
  });
  // There is no display here, and nobody to close the window.
  const script = file(
    "chromium",
    `#!/bin/sh\necho $$ > "${cwd}/pid"\nexec "${findChromium()}" --headless "$@"\n`,
  );
  chmodSync(join(cwd, "chromium"), 0o700);
  const recorded = ac4a("site", "record", origin, "--chromium", script, "--out", "docs.json");
  await eventually(() => expect(requests).toContain("GET /done"));
  process.kill(Number(readFileSync(join(cwd, "pid"), "utf8")));
  expect(await recorded).toMatchObject({ code: 0, err: expect.stringContaining("TODO") });
  expect(JSON.parse(readFileSync(join(cwd, "docs.json"), "utf8"))).toMatchObject({
    draft: true,
    routes: { [`GET ${origin}/`]: [], [`DELETE ${origin}/docs/:id`]: "TODO" },
  });
});

test("site suggest drafts a mapping, which has no effect until a person accepts it", async () => {
  const model = vi.fn();
  const { ac4a, cwd, world } = await commandLine(() => ({ model }));
  const { games, thread } = world;
  const values = [{ name: "id", closest: null, selector: "a", attribute: null, match: "\\d+", as: null }];
  const draft = (see: string) => ({
    page: `${games}/`,
    anchors: ["h1"],
    routes: [{ request: `GET ${games}/*`, needs: [], each: null, list: null }],
    elements: [{ region: "#games", selector: ".game", text: null, see: [see], use: null, values }],
  });
  model
    .mockResolvedValueOnce(draft("read Games:Id($id)"))
    .mockResolvedValueOnce(draft("read Game:GameId($id)"));

  const { code, err } = await ac4a("site", "suggest", games, "--out", "games.json");
  expect([code, err]).toEqual([0, expect.stringContaining("read Game:GameId(44)")]);
  const [[first], [second]] = model.mock.calls as [
    [{ system: string; prompt: string }],
    [{ prompt: string }],
  ];
  expect(first.system).toContain("GameId");
  expect(JSON.parse(first.prompt).html).toContain('<li class="game"><a href="/games/44">Game 44</a>');
  expect(second.prompt).toContain('Unknown app "Games"');

  const path = join(cwd, "games.json");
  const read = (): Site[] => [JSON.parse(readFileSync(path, "utf8"))];
  await expect(guardedAgent(thread, read())).rejects.toThrow("is a draft");
  writeFileSync(path, readFileSync(path, "utf8").replace(/.*"draft".*\n/, ""));
  const told = await (await guardedAgent(thread, read())).open(games);
  expect(told.match(/link "Game \d+/g)).toEqual(['link "Game 45']);
});
