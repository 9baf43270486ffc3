import { createGuard, defineApp, memoryStore, text } from "@ac4a/core";
import { expect, test } from "vitest";
import { auditSignature, mockNetwork, ticTacToeApi } from "./index.ts";

const guard = createGuard({
  apps: [defineApp("Game", { actions: ["read", "write"], resources: { GameId: text() } })],
  store: memoryStore(),
  tools: { show: "read Game:GameId($id)", remove: ["read Game:GameId($id)", "write Game:GameId($id)"] },
});
const games = "https://tic-tac-toe.test/games";
const routes = {
  [`GET ${games}/:id`]: "read Game:GameId($id)",
  [`DELETE ${games}/:id`]: "write Game:GameId($id)",
  [`POST ${games}/:id/moves`]: "write Game:GameId($body.game)",
};

async function audit(tool: string, ...requests: [method: string, path: string, body?: string][]) {
  using network = mockNetwork(ticTacToeApi());
  async function execute() {
    for (const [method, path, body] of requests) await fetch(games + path, { method, body });
  }
  return await auditSignature({ guard, routes, network, tool, args: { id: 45 }, execute });
}

test("a tool that declares read and sends a DELETE is caught, and passes once it declares write", async () => {
  await expect(audit("show", ["GET", "/45"], ["DELETE", "/45"])).rejects.toThrow(
    `show declares read Game:GameId(45), but:\nDELETE ${games}/45 needs write Game:GameId(45)`,
  );
  expect(await audit("remove", ["GET", "/45"], ["DELETE", "/45"])).toEqual([
    `GET ${games}/45`,
    `DELETE ${games}/45`,
  ]);
});

test("another resource in a path or a body is caught", async () => {
  await expect(audit("show", ["GET", "/46"])).rejects.toThrow("needs read Game:GameId(46)");
  await expect(audit("remove", ["POST", "/45/moves", '{"game":46}'])).rejects.toThrow(
    "needs write Game:GameId(46)",
  );
});

test("an audit that shows nothing fails", async () => {
  await expect(audit("show", ["GET", ""])).rejects.toThrow("cannot be mapped");
  await expect(audit("show")).rejects.toThrow("made no request");
  await expect(audit("shwo", ["GET", "/45"])).rejects.toThrow("no tool named");
});
