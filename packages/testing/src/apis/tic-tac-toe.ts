import { z } from "zod";
import { find, HttpError, inserter, type MockApi, mockApi, remove } from "./mock-api.ts";

export interface Game {
  readonly id: number;
  /** Nine cells, row by row: `X`, `O` or `-`. */
  board: string;
  status: "X to move" | "O to move" | "X won" | "O won" | "draw";
}

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) =>
  Array.from(line, Number),
);
const Move = z.object({ cell: z.int().min(0).max(8) });

function position(board: string): Omit<Game, "id"> {
  const winner = (["X", "O"] as const).find((mark) =>
    LINES.some((line) => line.every((cell) => board[cell] === mark)),
  );
  const free = board.replace(/[XO]/g, "").length;
  if (winner) return { board, status: `${winner} won` };
  return { board, status: !free ? "draw" : free % 2 ? "X to move" : "O to move" };
}

/** Games 44 to 46: one won, one drawn and one under way. */
export function ticTacToeApi({
  origin = "https://tic-tac-toe.test",
} = {}): MockApi<{ readonly games: Game[] }> {
  const games: Game[] = ["XXXOO----", "XOXXOOOXX", "X---O----"].map((board, at) => ({
    id: 44 + at,
    ...position(board),
  }));
  const insert = inserter(games);
  return mockApi(
    origin,
    { games },
    {
      "GET /games": () => games,
      "POST /games": () => insert(position("---------")),
      "GET /games/:id": ({ id }) => find(games, id),
      "DELETE /games/:id": ({ id }) => remove(games, id),
      "POST /games/:id/moves": ({ id, body }) => {
        const game = find(games, id);
        const { cell } = Move.parse(body);
        if (!game.status.endsWith("to move")) throw new HttpError(409, "The game is over.");
        if (game.board[cell] !== "-") throw new HttpError(409, `Cell ${cell} is taken.`);
        return Object.assign(game, position([...game.board].with(cell, game.status.charAt(0)).join("")));
      },
    },
  );
}
