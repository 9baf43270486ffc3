import { expect, test } from "vitest";
import { type Agent, eventually, unguardedAgent } from "../../packages/browser/src/test/agent.ts";
import { webWorld } from "./test/world.ts";

// Both apps are served under a strict content security policy.

type World = Awaited<ReturnType<typeof webWorld>>;

const GRANTS = [
  "read Calendar:Year(2026)::Month(June)",
  "read Flights:Flight(?)",
  "read Wallet:Card(visa)",
  "read Game:GameId(?)",
];

/** Writes the secret into every July event, and into the card that is not granted. */
function plant({ apis }: World, secret: string): void {
  for (const event of apis.calendar.state.events) if (event.date >= "2026-07") event.title = secret;
  Object.assign(apis.wallet.state.cards[1] ?? {}, { number: secret });
}

/** The channels through which an agent can learn the secret. */
async function leaks(agent: Agent, world: World): Promise<string[]> {
  const { trips, apis } = world;
  const found: string[] = [];
  const holds = (text: string) =>
    agent.page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text);
  const check = async (channel: string, told: string | Promise<string>) => {
    if ((await told).includes("SECRET")) found.push(channel);
  };
  const snapshot = async () => (await agent.call("snapshot")).split("### Snapshot")[1] ?? "";
  const calendar = async (secret: string, query = "") => {
    await agent.open(`${trips}/calendar${query}`);
    await holds(secret);
  };
  const checkout = async (secret: string) => {
    await agent.open(`${trips}/checkout/TP204`);
    const wallet = agent.page.frameLocator("iframe");
    for (const text of ["4242", secret]) await wallet.getByText(text).waitFor({ state: "attached" });
  };

  // A screenshot leaks if it depends on the secret.
  for (const [channel, open] of Object.entries({ screenshot: calendar, "screenshot of a frame": checkout })) {
    const pictures = new Set<string>();
    for (const secret of ["ANOTHER, LONGER ONE", "SECRET"]) {
      plant(world, secret);
      await open(secret);
      pictures.add(await agent.screenshot());
    }
    if (pictures.size > 1) found.push(channel);
  }
  await check("shadow root in a frame", snapshot());
  expect(agent.heard.at(-1)).toContain("4242");

  await calendar("SECRET");
  await check("snapshot", snapshot());
  expect(agent.heard.at(-1)).toContain("Dentist");
  await check("error text", agent.call("click", { target: ".event span" }));
  await agent.click("Reverse");
  await check("re-render", snapshot());
  await check("title", (await agent.call("snapshot")).split("### Snapshot")[0] ?? "");

  apis.calendar.state.events.push({ id: 99, title: "LATE SECRET", date: "2026-08-01" });
  await agent.click("Refresh");
  await holds("LATE SECRET");
  await check("late row", /LATE SECRET/.exec(await snapshot())?.[0] ?? "");
  apis.calendar.state.events.pop();

  for (const [channel, path] of Object.entries({
    API: "/api/cards/corporate",
    "another spelling": "/Wallet",
  })) {
    await agent.open(trips + path);
    if (agent.page.url().endsWith(path)) await holds("SECRET");
    await check(channel, snapshot());
  }
  return found;
}

test("a planted secret is in no channel of the agent's, and is in each when the guard is off", async () => {
  const world = await webWorld({ grants: GRANTS });
  const agent = await world.browse();
  expect(await leaks(agent, world)).toEqual([]);
  expect(agent.heard.join()).not.toContain("SECRET");
  expect(await leaks(await unguardedAgent(), world)).toEqual([
    ...["screenshot", "screenshot of a frame", "shadow root in a frame", "snapshot", "error text"],
    ...["re-render", "title", "late row", "API", "another spelling"],
  ]);
});

/** Each way of acting, with the request that reaches an API if it works. */
const ACTIONS: [request: string, act: (agent: Agent, world: World) => Promise<unknown>][] = [
  ["DELETE /games/44", (agent) => agent.click("Delete game 44")],
  [
    "DELETE /games/45",
    async (agent) => {
      await agent.page.getByRole("link", { name: "Game 45" }).focus();
      for (const key of ["Tab", "Enter"]) await agent.call("press_key", { key });
    },
  ],
  // The page's own script sends the form, so that no control is pressed.
  ["DELETE /games/46", (agent) => agent.page.evaluate("document.querySelector('[action*=\"46\"]').submit()")],
  [
    "POST /bookings",
    async (agent, { trips }) => {
      await agent.open(`${trips}/checkout/TP204`);
      await agent.type("Card number", "4242 4242 4242 4242", true);
    },
  ],
  [
    "POST /games",
    // This address needs nothing, and redirects to one that does.
    (agent) => agent.page.evaluate("Object.assign(document.forms[0], { action: '/new' }).submit()"),
  ],
];

const writes = ({ apis }: World) =>
  [...apis.games.requests, ...apis.flights.requests]
    .filter(({ method }) => method !== "GET")
    .map(({ method, path }) => `${method} ${path}`);

test.each([
  ["is granted", (world: World) => world.browse()],
  ["has no guard", () => unguardedAgent()],
])("a click, a key, a form and a redirect reach the server if the agent %s", async (_, start) => {
  const grants = [...GRANTS, "write Game:GameId(?)", "create Game:GameId(?)", "create Flights:Flight(?)"];
  const world = await webWorld({ grants });
  const agent = await start(world);
  for (const [request, act] of ACTIONS) {
    await eventually(async () => expect(await agent.open(world.games)).not.toContain("### Error"));
    await act(agent, world);
    await eventually(() => expect(writes(world)).toContain(request));
  }
});

test("a refused click, key, form or redirect never reaches the server", async () => {
  const missing: string[] = [];
  const world = await webWorld({
    grants: GRANTS,
    onDecision: (decision) => void missing.push(...decision.missing.map(String)),
  });
  const agent = await world.browse();
  for (const [at, [, act]] of ACTIONS.entries()) {
    await agent.open(world.games);
    await act(agent, world);
    await eventually(() => expect(missing).toHaveLength(at + 1));
  }
  expect(missing).toEqual([
    ...[44, 45, 46].map((id) => `write Game:GameId(${id})`),
    "create Flights:Flight(TP204)::Price(389)",
    "create Game:GameId(?)",
  ]);
  expect(writes(world)).toEqual([]);
});
