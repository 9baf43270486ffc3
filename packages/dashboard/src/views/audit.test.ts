import { setImmediate } from "node:timers/promises";
import { Narrator } from "@ac4a/core/internal";
import { expect, test } from "vitest";
import { clientOf } from "../test/client.ts";
import { ran, travelGuard } from "../test/travel.ts";
import { SEARCHED } from "./audit.ts";

const principal = "ann";

test("each verdict comes with its reason", async () => {
  const guard = travelGuard({ grants: "send Mail:To(?)", modes: ["ask", "shadow"] });
  await guard.grant(principal, "read Wallet:Card(?)");
  await ran(guard, "get_card", { card: "visa" });
  await ran(guard, "send_mail", { to: "ann@home.test" });
  await ran(guard, "send_mail", { to: "x@evil.test" });
  await ran(guard, "list_events", { from: "2026-07-01", to: "2026-07-31" });
  await guard.setMode(principal, "shadow");
  await ran(guard, "wipe", {});
  const { entries } = await clientOf(guard).call("GET audit", { principal });
  const lines = entries.reverse().map(({ label, title, reasons }) => [label, title, ...reasons].join(" | "));
  expect(lines.filter((line) => !line.startsWith("done"))).toEqual([
    "grant | Granted | May read any card in Wallet.",
    "allowed | get_card | Granted: read any card in Wallet.",
    "allowed | send_mail | Granted by the configuration.",
    "refused | send_mail | The rule no_leak fired: After a card is read, mail stays at home",
    "asked | list_events | Not granted: read July 2026 in Calendar.",
    "mode | The mode was set to shadow",
    "answer | The request to call list_events was covered",
    "shadowed | wipe | It ran only because of shadow mode. | The tool has no signature.",
  ]);
});

test("a search reads a bounded stretch, and following it finds every match once", async () => {
  const guard = travelGuard();
  const { call } = clientOf(guard);
  const card = (at: number) => `read Wallet:Card(${at ? `c${at}` : "first"}${at % 97 ? "" : "-gold"})`;
  const cards = Array.from({ length: SEARCHED + 120 }, (_, at) => card(at));
  await guard.grant(principal, cards);

  const stretch = await call("GET audit", { principal, search: "first" });
  expect(stretch).toMatchObject({ entries: [], next: { cursor: 121 } });

  const found: string[] = [];
  let cursor: number | undefined;
  do {
    const { entries, next } = await call("GET audit", { principal, search: "GOLD wallet", cursor });
    found.push(...entries.flatMap(({ needs }) => needs));
    cursor = next?.cursor;
  } while (cursor);
  expect(found).toEqual(cards.filter((each) => each.includes("gold")).reverse());
});

test("entries are filtered by thread, verdict and time, and found by a need that is not listed", async () => {
  let now = 0;
  const guard = travelGuard({ clock: () => now, mode: "skip" });
  for (const [at, thread] of ["a", "b", "a"].entries()) {
    now = (at + 1) * 1_000;
    const card = Array.from({ length: 30 }, (_, each) => `card-${at}-${each}`);
    await ran(guard, "get_card", { card }, principal, thread);
  }
  const times = async (filter: object) =>
    (await clientOf(guard).call("GET audit", { principal, ...filter })).entries.map(({ time }) => time);
  expect(await times({ thread: "a", verdict: "refused" })).toEqual([3_000, 1_000]);
  expect(await times({ verdict: "allowed" })).toEqual([]);
  expect(await times({ from: 2_000, to: 3_000 })).toEqual([2_000]);
  expect(await times({ search: "card-0-29" })).toEqual([1_000]);
});

test("a call is found by the words of its grant, and by its id once that has ended", async () => {
  const guard = travelGuard();
  const { id } = await guard.grant(principal, "read Calendar:Year(2026)::Month(7)", {
    expiresAt: "2999-01-02T03:04Z",
  });
  await ran(guard, "list_events", { from: "2026-07-01", to: "2026-07-31" });
  const { call } = clientOf(guard);
  const reasons = async (search: string) =>
    (await call("GET audit", { principal, search })).entries.map(({ reasons }) => reasons.at(-1));
  expect(await reasons("july allowed")).toEqual(["Granted: read July 2026 in Calendar."]);
  await guard.revoke(principal, id);
  expect(await reasons(id)).toEqual([
    "The grant to read July 2026 in Calendar.",
    "Granted at the time: read July 2026 in Calendar.",
    "Until Jan 2, 2999, 03:04.",
  ]);
  expect(await reasons(id.slice(0, 12))).toEqual([]);
});

test("an agent's call does not wait for a long search", async () => {
  const guard = travelGuard({ grants: "read Wallet:Card(?)" });
  await Promise.all(
    Array.from({ length: 5_000 }, (_, card) => ran(guard, "get_card", { card: String(card) })),
  );
  const order: string[] = [];
  const search = clientOf(guard).call("GET audit", { principal, search: "nowhere" });
  const agent = setImmediate().then(() => ran(guard, "get_card", { card: "visa" }));
  await Promise.all([search.then(() => order.push("search")), agent.then(() => order.push("call"))]);
  expect(order).toEqual(["call", "search"]);
});

test("an ended grant and an answered call are named, however far back they lie", async () => {
  const guard = travelGuard();
  await guard.grant(principal, "read Wallet:Card(visa)", { uses: 1 });
  await ran(guard, "send_mail", { to: "bob@work.test" });
  await guard.grant(
    principal,
    Array.from({ length: 200 }, (_, at) => `read Wallet:Card(${at})`),
  );
  await ran(guard, "get_card", { card: "visa" });
  await guard.answer(principal, (await guard.requests(principal))[0]?.id ?? "", "once", {
    by: { id: "joe" },
  });
  const { entries } = await clientOf(guard).call("GET audit", { principal });
  expect(entries[0]).toMatchObject({
    title: "The request to call send_mail was allowed once by joe",
    needs: ["send Mail:To(bob@work.test)"],
  });
  expect(entries.find(({ label }) => label === "allowed")?.reasons).toEqual([
    'Granted at the time: read card "visa" in Wallet.',
  ]);
});

test("refusals and requests come in one order, each once, across pages", async () => {
  const guard = travelGuard();
  for (let at = 0; at < 130; at++)
    await ran(guard, at % 3 ? "wipe" : "get_card", { card: `c${at}` }, principal, `t${at}`);
  const threads: string[] = [];
  let cursor: number | undefined;
  do {
    const { entries, next } = await clientOf(guard).call("GET audit", {
      principal,
      verdict: "refused",
      cursor,
    });
    threads.push(...entries.map(({ thread }) => thread));
    cursor = next?.cursor;
  } while (cursor);
  expect(threads).toEqual(Array.from({ length: 130 }, (_, at) => `t${129 - at}`));
});

test("a confined command's lease and its lost entries are put into words", async () => {
  const narrator = new Narrator(travelGuard(), principal, { printTime: String });
  const stamp = { position: 1, time: 0, thread: "a" };
  expect(
    await narrator.tell([
      { ...stamp, kind: "lease", change: "opened", rules: ["no_leak"] },
      { ...stamp, kind: "lost", tool: "open", count: 7 },
    ]),
  ).toMatchObject([
    { title: "A confined command took over these rules", reasons: ["no_leak"] },
    { reasons: ["Operations decided but not recorded: 7."] },
  ]);
});
