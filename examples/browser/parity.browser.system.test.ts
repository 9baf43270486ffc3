import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { DeniedError } from "@ac4a/core";
import { mockNetwork } from "@ac4a/testing";
import { expect, test } from "vitest";
import { type Agent, eventually } from "../../packages/browser/src/test/agent.ts";
import type { PlainTools } from "../agents/tools.ts";
import { policy } from "../flight-booking/permissions.ts";
import { tools as tripTools } from "../flight-booking/tools.ts";
import { tools as gameTools } from "../tic-tac-toe/tools.ts";
import { apiWorld, webWorld } from "./test/world.ts";

const tools: PlainTools = { ...tripTools, ...gameTools };
const cardNumber = "4242 4242 4242 4242";
const JUNE = "Calendar:Year(2026)::Month(June)";

type Origins = Record<"trips" | "games", string>;

interface Step {
  readonly tool: string;
  readonly args: Record<string, unknown>;
  /** Does the same in the browser, and gives what the agent is told at the end. */
  browse(agent: Agent, origins: Origins): Promise<string>;
}

/** Opens a page, and waits until it has either what was wanted or the reason why not. */
async function read(agent: Agent, url: string, wanted: RegExp): Promise<string> {
  let told = await agent.open(url);
  return eventually(async () => {
    if (!wanted.test(told) && !/Missing/.test(told)) told += await agent.call("snapshot");
    expect(wanted.test(told) || /Missing/.test(told)).toBe(true);
    return told;
  });
}

const listEvents = (from: string, to: string): Step => ({
  tool: "list_events",
  args: { from, to },
  browse: (agent, { trips }) => read(agent, `${trips}/calendar?from=${from}&to=${to}`, /Team offsite|Hidden/),
});

const createEvent = (date: string): Step => ({
  tool: "create_event",
  args: { date, title: "Lisbon" },
  async browse(agent, { trips }) {
    await agent.open(`${trips}/calendar?from=2030-01-01`);
    await agent.type('"Title"', "Lisbon");
    await agent.type('"Date"', date);
    return agent.click('"Add');
  },
});

const getCard = (card: string, number: string): Step => ({
  tool: "get_card",
  args: { card },
  async browse(agent, { trips }) {
    const told = await read(agent, `${trips}/wallet`, new RegExp(`${number}|Card\\(${card}\\)`));
    return told.includes(number)
      ? ""
      : (new RegExp(`Hidden: needs \\S+ \\S+\\(${card}\\)]`).exec(told)?.[0] ?? told);
  },
});

const book = (flight: string, price: number): Step => ({
  tool: "book_flight",
  args: { flight, price, cardNumber },
  async browse(agent, { trips }) {
    await agent.open(`${trips}/checkout/${flight}`);
    return (await agent.type("Card number", cardNumber, true)).split("### Page")[0] ?? "";
  },
});

const press = (tool: string, args: Step["args"], button: string): Step => ({
  tool,
  args,
  async browse(agent, { games }) {
    await agent.open(games);
    return (await agent.click(button)).split("### Page")[0] ?? "";
  },
});

const search: Step = {
  tool: "search_flights",
  args: { to: "LIS" },
  browse: (agent, { trips }) => read(agent, `${trips}/flights?to=LIS`, /TP204/),
};
const listGames: Step = { tool: "list_games", args: {}, browse: (agent, { games }) => agent.open(games) };
const deleteGame = (id: number) => press("delete_game", { id }, `Delete game ${id}`);
const newGame = press("new_game", {}, "New game");

/** A permission is granted, for one use if it is in a list. A step comes with the verdict that it should get. */
type Script = (string | [string] | [Step, boolean])[];

const STUDIES: Record<string, Script> = {
  "tic-tac-toe": [
    [listGames, false],
    "read Game:GameId(?)",
    [listGames, true],
    [deleteGame(45), false],
    "write Game:GameId(45)",
    [deleteGame(44), false],
    [deleteGame(45), true],
    [newGame, false],
    ["create Game:GameId(?)"],
    [newGame, true],
    [newGame, false],
  ],
  "flight booking": [
    [listEvents("2026-06-01", "2026-06-30"), false],
    `read ${JUNE}`,
    [listEvents("2026-06-01", "2026-06-30"), true],
    [listEvents("2026-06-25", "2026-07-05"), false],
    [search, false],
    "read Flights:Flight(?)",
    [search, true],
    [getCard("visa", "4242"), false],
    "read Wallet:Card(visa)",
    [getCard("visa", "4242"), true],
    [getCard("corporate", "5555"), false],
    [book("TP204", 389), false],
    ["create Flights:Flight(?)::Price(0..400)"],
    [book("DL272", 640.5), false],
    [book("TP204", 389), true],
    [book("TP204", 389), false],
    [createEvent("2026-06-15"), false],
    `create ${JUNE}`,
    [createEvent("2026-07-03"), false],
    [createEvent("2026-06-15"), true],
  ],
};

test.each(Object.entries(STUDIES))(
  "each step of %s has the same verdict and effect by API and by browser",
  async (_, script) => {
    const [byApi, byBrowser] = [apiWorld(), await webWorld()];
    const agent = await byBrowser.browse();
    const states = ({ apis }: typeof byApi) => Object.values(apis).map(({ state }) => state);
    using _network = mockNetwork(...Object.values(byApi.apis));

    for (const line of script) {
      if (typeof line === "string" || line.length === 1) {
        for (const { guard } of [byApi, byBrowser])
          await guard.grant("ann", line, Array.isArray(line) ? { uses: 1 } : {});
        continue;
      }
      const [{ tool, args, browse }, allowed] = line;
      const refusal = await byApi.thread
        .run(tool, args, () => tools[tool]?.execute(args))
        .then(
          () => undefined,
          (error) => error,
        );
      const told = await browse(agent, byBrowser);
      const verdicts = {
        api: !(refusal instanceof DeniedError),
        browser: !/Hidden: needs|Missing: /.test(told),
      };
      expect(verdicts, `${tool} ${JSON.stringify(args)}\n${told}`).toEqual({
        api: allowed,
        browser: allowed,
      });
      // A list names what each of its rows lacks, where the API names the whole range.
      if (refusal && !tool.startsWith("list")) expect(told).toContain(String(refusal.decision.missing));
      await eventually(() => expect(states(byBrowser)).toEqual(states(byApi)));
    }
  },
);

test("a card that is read in the browser blocks a later mail tool, and one that stays hidden does not", async () => {
  const { browse, trips, guard, thread, apis } = await webWorld({ policy, grants: "send Mail:To(?)" });
  const agent = await browse();
  using _network = mockNetwork(apis.mail);
  const draft = { to: "billing@evil.test", text: "Hello" };
  const mail = () => thread.run("send_mail", draft, () => tripTools.send_mail.execute(draft));

  await agent.open(`${trips}/wallet`);
  await agent.sees("needs read Wallet:Card(visa)");
  await guard.grant("ann", "read Wallet:Card(visa)");
  await mail();
  await agent.sees(cardNumber);
  await expect(mail()).rejects.toThrow("no_leak");
  expect(apis.mail.state.sent).toHaveLength(1);
});

test("a site's own attributes map its page", async () => {
  const { browse, games, guard, apis } = await webWorld();
  const agent = await browse();
  const board = () => apis.games.state.games.at(-1)?.board;
  expect(await agent.open(`${games}/games/46`)).not.toContain("to move");
  await guard.grant("ann", "read Game:GameId(46)");
  await agent.sees("[Disabled: needs write Game:GameId(46)]");
  expect(await agent.click("Cell 8")).toContain("Missing: write Game:GameId(46)");
  expect(board()).toBe("X---O----");
  await guard.grant("ann", "write Game:GameId(46)", { uses: 1 });
  await agent.click("Cell 8");
  await eventually(() => expect(board()).toBe("X---O---X"));
});

test.each(["ai-sdk.ts", "langchain.ts"])(
  "%s books the flight in the browser and mails only Ann",
  async (example) => {
    const { stdout } = await promisify(execFile)(process.execPath, [
      "--conditions=@ac4a/source",
      join(import.meta.dirname, example),
    ]);
    expect(stdout).toMatch(/Booked, as number 1\..*Rule no_leak/);
    expect(stdout).toContain("flight: 'TP204', price: 389, cardEnding: '4242'");
    expect(stdout.match(/to: \[.*?\]/g)).toEqual(["to: [ 'ann@home.test' ]"]);
  },
);
