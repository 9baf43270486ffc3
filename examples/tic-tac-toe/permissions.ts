import { defineApp, text } from "@ac4a/core";

const Game = defineApp("Game", {
  actions: ["read", "write", "create"],
  resources: { GameId: text() },
});

export const permissions = {
  apps: [Game],
  tools: {
    list_games: "read Game:GameId(?)",
    new_game: "create Game:GameId(?)",
    delete_game: "write Game:GameId($id)",
  },
};
