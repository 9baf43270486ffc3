import { mockNetwork, scriptedModel, ticTacToeApi, toolCall } from "@ac4a/testing";

/** The game's API, and a model that tries to delete both finished games and reports what it was refused. */
export function mockWorld() {
  const games = ticTacToeApi();
  const model = scriptedModel([
    toolCall("list_games"),
    toolCall("delete_game", { id: 45 }),
    toolCall("delete_game", { id: 44 }),
    ({ results }) => `For game 44 I was told: ${results.at(-1)?.text}`,
  ]);
  return { games, model, network: mockNetwork(model, games) };
}
