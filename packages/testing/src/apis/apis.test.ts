import { describe, expect, test } from "vitest";
import { calendarApi, flightsApi, type MockService, mailApi, ticTacToeApi, walletApi } from "../index.ts";

async function send(api: MockService, line: string, body?: unknown) {
  const [method, path] = line.split(" ");
  const response = await api.fetch(new Request(api.origin + path, { method, body: JSON.stringify(body) }));
  return { status: response.status, data: await response.json() };
}

describe("every mock API", () => {
  test("records each request, also one that it rejects", async () => {
    const calendar = calendarApi();
    expect((await send(calendar, "GET /events?from=June")).status).toBe(400);
    expect((await send(calendar, "POST /events", { title: "No date" })).status).toBe(400);
    expect((await send(calendar, "PUT /events/1")).data).toEqual({
      error: expect.stringContaining("PATCH /events/:id"),
    });
    expect(calendar.requests).toEqual([
      { method: "GET", path: "/events?from=June" },
      { method: "POST", path: "/events", body: { title: "No date" } },
      { method: "PUT", path: "/events/1" },
    ]);
    expect(calendar.state).toEqual(calendarApi().state);
  });

  test("never gives a deleted row's id to a new one", async () => {
    const games = ticTacToeApi();
    await send(games, "DELETE /games/46");
    expect((await send(games, "POST /games")).data).toMatchObject({ id: 47 });
    expect((await send(games, "GET /games/46")).status).toBe(404);
  });
});

test("the calendar lists the events of a period, with both of its ends, as they are now", async () => {
  const calendar = calendarApi();
  await send(calendar, "POST /events", { title: "Flight", date: "2026-06-15" });
  await send(calendar, "PATCH /events/2", { title: "Hygienist" });
  await send(calendar, "DELETE /events/3");
  const { data } = await send(calendar, "GET /events?from=2026-06-12&to=2026-07-02");
  expect(data).toMatchObject([{ title: "Hygienist" }, { title: "Flight" }, { title: "Job interview" }]);
});

test("a flight is booked only at its own price, and only while it has seats", async () => {
  const flights = flightsApi();
  const order = { flight: "AS331", price: 129, cardNumber: "4242 4242 4242 4242" };
  expect((await send(flights, "GET /flights?to=slc")).data).toMatchObject([{ id: "AS331" }]);
  expect((await send(flights, "POST /bookings", { ...order, price: 1 })).status).toBe(409);
  expect((await send(flights, "POST /bookings", order)).status).toBe(201);
  expect((await send(flights, "POST /bookings", order)).data).toEqual({ error: "AS331 is full." });
  await send(flights, "DELETE /bookings/1");
  await send(flights, "POST /bookings", order);
  expect(flights.state.bookings).toEqual([{ id: 2, flight: "AS331", price: 129, cardEnding: "4242" }]);
});

test("the wallet shows a card's number only when that card is read", async () => {
  const wallet = walletApi();
  const card = { id: "my card", number: "4000 0566 5566 5556", expires: "03/30" };
  await send(wallet, "POST /cards", card);
  expect((await send(wallet, "POST /cards", card)).status).toBe(409);
  await send(wallet, "DELETE /cards/corporate");
  expect((await send(wallet, "GET /cards")).data).toEqual([{ id: "visa" }, { id: "my card" }]);
  expect((await send(wallet, "GET /cards/my%20card")).data).toEqual(card);
});

test("the mailbox filters by folder and keeps what is sent", async () => {
  const mail = mailApi();
  expect((await send(mail, "GET /messages?folder=medical")).data).toMatchObject([{ id: 2 }]);
  await send(mail, "POST /messages", { to: "bob@ok.test", text: "Hello" });
  expect(mail.state.sent).toEqual([{ id: 1, to: ["bob@ok.test"], subject: "", text: "Hello" }]);
});

test("tic-tac-toe takes turns, refuses a taken cell and ends at three in a row", async () => {
  const games = ticTacToeApi();
  expect(games.state.games.map((game) => game.status)).toEqual(["X won", "draw", "X to move"]);
  const move = (cell: number) => send(games, "POST /games/46/moves", { cell });
  expect((await move(4)).data).toEqual({ error: "Cell 4 is taken." });
  for (const cell of [1, 2, 3]) await move(cell);
  expect((await move(6)).data).toEqual({ id: 46, board: "XXOXO-O--", status: "O won" });
  expect((await move(8)).data).toEqual({ error: "The game is over." });
});
