import { createGuard, type GuardOptions, memoryStore } from "@ac4a/core";
import { ticTacToeApi } from "@ac4a/testing";
import { onTestFinished } from "vitest";
import { guardedAgent } from "../../../packages/browser/src/test/agent.ts";
import { permissions as trip } from "../../flight-booking/permissions.ts";
import { mockApis } from "../../flight-booking/story.ts";
import { permissions as game } from "../../tic-tac-toe/permissions.ts";
import { listen } from "../apps/serve.ts";
import { ticTacToeApp } from "../apps/tic-tac-toe.ts";
import { tripApp } from "../apps/trip.ts";
import { ticTacToeSite, tripSite } from "../sites.ts";

/** The APIs of both case studies, and one guard over them. */
export function apiWorld(overrides: Partial<GuardOptions> = {}) {
  const options = {
    apps: [...trip.apps, ...game.apps],
    store: memoryStore(),
    mode: "skip" as const,
    ...overrides,
    tools: { ...trip.tools, ...game.tools, "browser_*": [] },
  };
  const guard = createGuard(options);
  return {
    options,
    apis: { ...mockApis(), games: ticTacToeApi() },
    guard,
    thread: guard.thread("ann", "chat-1"),
  };
}

/** The same, with both web apps on loopback. */
export async function webWorld(options: Partial<GuardOptions> = {}) {
  const world = apiWorld(options);
  const apps = [await listen(await tripApp(world.apis)), await listen(ticTacToeApp(world.apis.games))];
  for (const app of apps) onTestFinished(app[Symbol.dispose]);
  const [trips = "", games = ""] = apps.map(({ origin }) => origin);
  return {
    ...world,
    trips,
    games,
    browse: () => guardedAgent(world.thread, [tripSite(trips), ticTacToeSite(games)]),
  };
}
