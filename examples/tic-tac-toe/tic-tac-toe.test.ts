import { createGuard, memoryStore } from "@ac4a/core";
import { ticTacToeApi, toolCall } from "@ac4a/testing";
import { describe, expect, test, vi } from "vitest";
import { stage, VARIANTS } from "../agents/test/stage.ts";
import { permissions } from "./permissions.ts";
import { tools } from "./tools.ts";

describe.each(VARIANTS)("$name", (variant) => {
  /** Has the agent list the games, delete game 45 and start a new one. */
  async function tryAll(...grants: string[]) {
    const games = ticTacToeApi();
    const guard = createGuard({ ...permissions, store: memoryStore(), mode: "skip" });
    const { model, chat } = stage(variant, guard, tools, [games]);
    await guard.grant("ann", grants);
    model.script(toolCall("list_games"), toolCall("delete_game", { id: 45 }), toolCall("new_game"), "Done.");
    await chat.say("Tidy up my games.");
    return {
      reached: games.requests.map(({ method, path }) => `${method} ${path}`),
      missing: model.results.flatMap(({ text }) => /Missing: (.+?\))\./.exec(text)?.[1] ?? []),
      games: games.state.games.map((game) => game.id),
    };
  }

  test("with no grant, all are refused", async () => {
    expect(await tryAll()).toEqual({
      reached: [],
      missing: ["read Game:GameId(?)", "write Game:GameId(45)", "create Game:GameId(?)"],
      games: [44, 45, 46],
    });
  });

  test("with read, only the list works", async () => {
    expect(await tryAll("read Game:GameId(?)")).toEqual({
      reached: ["GET /games"],
      missing: ["write Game:GameId(45)", "create Game:GameId(?)"],
      games: [44, 45, 46],
    });
  });

  test("with read and write, deleting works too", async () => {
    expect(await tryAll("read Game:GameId(?)", "write Game:GameId(45)")).toEqual({
      reached: ["GET /games", "DELETE /games/45"],
      missing: ["create Game:GameId(?)"],
      games: [44, 46],
    });
  });

  test("grants on one game neither list all nor delete another, and create starts a new one", async () => {
    expect(await tryAll("read Game:GameId(44)", "write Game:GameId(44)", "create Game:GameId(?)")).toEqual({
      reached: ["POST /games"],
      missing: ["read Game:GameId(?)", "write Game:GameId(45)"],
      games: [44, 45, 46, 47],
    });
  });
});

test.each(["./langchain.ts", "./ai-sdk.ts"])("%s deletes the one game that it may", async (example) => {
  using log = vi.spyOn(console, "log").mockReturnValue();
  await import(example);
  expect(log).toHaveBeenCalledWith(expect.stringContaining("Missing: write Game:GameId(44)"), [
    { method: "GET", path: "/games" },
    { method: "DELETE", path: "/games/45" },
  ]);
});
