import type { Site } from "@ac4a/browser";

export function ticTacToeSite(origin: string): Site {
  const id = { closest: "li", selector: "a", attribute: "href", split: "/", index: -1 };
  return {
    name: "Tic-tac-toe",
    routes: {
      [`GET ${origin}/`]: [],
      [`GET ${origin}/assets/*`]: [],
      [`GET ${origin}/games/:id`]: [],
      // An older address, which redirects to the next.
      [`POST ${origin}/new`]: [],
      [`POST ${origin}/games`]: "create Game:GameId(?)",
      [`POST ${origin}/games/:id/moves`]: "write Game:GameId($id)",
      [`POST ${origin}/games/:id/delete`]: "write Game:GameId($id)",
    },
    pages: {
      [`${origin}/`]: {
        title: true,
        elements: [
          { region: "#games", selector: ".game", values: { id }, see: "read Game:GameId($id)" },
          { selector: "button", text: "Delete", values: { id }, use: "write Game:GameId($id)" },
          { selector: "button", text: "New game", use: "create Game:GameId(?)" },
        ],
      },
      [`${origin}/games/:id`]: { title: true, attributes: true },
    },
  };
}

export function tripSite(origin: string): Site {
  const day = "Calendar:Year($date.year)::Month($date.month)::Day($date.day)";
  return {
    name: "Trips",
    locale: "en-US",
    routes: {
      [`GET ${origin}/:view`]: [],
      [`GET ${origin}/checkout/:flight`]: [],
      [`GET ${origin}/assets/*`]: [],
      // The page may fetch these, since their elements are mapped. The agent cannot open them: they are no pages.
      [`GET ${origin}/api/events`]: [],
      [`GET ${origin}/api/cards/*`]: [],
      [`GET ${origin}/api/flights`]: "read Flights:Flight(?)",
      [`GET ${origin}/api/flights/:id`]: "read Flights:Flight($id)",
      [`POST ${origin}/api/bookings`]: "create Flights:Flight($body.flight)::Price($body.price)",
      [`POST ${origin}/api/events`]: {
        resolve: ({ body }) => {
          const [year, month, day] = String(body.date).split("-");
          return { date: { year, month, day } };
        },
        needs: `create ${day}`,
      },
    },
    pages: {
      [`${origin}/calendar`]: {
        elements: [
          {
            region: "#events",
            selector: ".event",
            values: { date: { selector: "time", as: "date" } },
            see: `read ${day}`,
          },
          {
            selector: "#add button",
            values: { date: { closest: "form", selector: "[name=date]", as: "date" } },
            use: `create ${day}`,
          },
        ],
      },
      [`${origin}/flights`]: { anchors: ["#flights"] },
      [`${origin}/checkout/:flight`]: {
        elements: [
          {
            selector: "#pay button",
            values: { price: { closest: "form", selector: "b", as: "number" } },
            use: "create Flights:Flight($flight)::Price($price)",
          },
        ],
      },
      [`${origin}/wallet`]: {
        elements: [
          { region: "main", selector: "wallet-card", see: [] },
          {
            selector: ".details",
            values: { card: { attribute: "data-card" } },
            see: "read Wallet:Card($card)",
          },
        ],
      },
    },
  };
}
