import { z } from "zod";
import { apiAt, plainTool } from "../agents/tools.ts";

const games = apiAt("https://tic-tac-toe.test");

export const tools = {
  list_games: plainTool("Lists the games", z.object({}), () => games("GET", "/games")),
  new_game: plainTool("Starts a game", z.object({}), () => games("POST", "/games")),
  delete_game: plainTool("Deletes a game", z.object({ id: z.int() }), ({ id }) =>
    games("DELETE", `/games/${id}`),
  ),
};
