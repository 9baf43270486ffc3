// How long the dashboard's server takes to answer, on SQLite, and how long Chromium takes to show a view.
// BENCH_SCALE=0.1 gives a shorter journal.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Entry, Grant, Guard, Store } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";
import { serveDashboard } from "@ac4a/dashboard/node";
import { clientOf } from "../packages/dashboard/src/test/client.ts";
import { launchChromium } from "../packages/dashboard/src/test/launch.ts";
import { ran, travelGuard } from "../packages/dashboard/src/test/travel.ts";
import { formatTime, median, printTable, printTargets, Random } from "./measure.ts";

const SIZES = [
  { grants: 10, entries: 100 },
  { grants: 200, entries: 20_000 },
  { grants: 10_000, entries: 1_000_000 * Number(process.env.BENCH_SCALE ?? 1) },
];
const PER_COMMIT = 5_000;
const WHOLE_SEARCH = "Audit: search to the oldest entry, in many requests";
const principal = "ann";
const random = new Random();

function permission(): string {
  const date = `Year(${2020 + random.below(10)})::Month(${1 + random.below(12)})::Day(${1 + random.below(28)})`;
  return random.pick([
    `read Calendar:${date}`,
    `create Flights:Flight(TP${random.below(50_000)})::Price(0..${100 + random.below(900)})`,
    `read Wallet:Card(card-${random.below(1e6)})`,
    `send Mail:To(user${random.below(1e6)}@team${random.below(50)}.test)`,
  ]);
}

/** A call a second, in threads of 40. One in ten is refused, and most of those for a need that no other has. */
async function fill(store: Store, grants: readonly Grant[], length: number): Promise<void> {
  const { head } = await store.read(principal, []);
  for (let done = 0; done < length; done += PER_COMMIT) {
    const entries = Array.from({ length: Math.min(PER_COMMIT, length - done) }, (_, offset): Entry => {
      const at = done + offset;
      const stamp = { position: head.position + at + 1, time: at * 1_000, thread: `t${Math.floor(at / 40)}` };
      const tool = at ? random.pick(["list_events", "book_flight", "get_card", "send_mail"]) : "needle";
      if (at % 10) {
        const { id, permission } = random.pick(grants);
        return { ...stamp, kind: "call", verdict: "allowed", tool, needs: [permission], grants: [id] };
      }
      const needs = [permission()];
      const objection = { code: "not-granted", missing: needs, rules: [] } as const;
      return { ...stamp, kind: "refusal", verdict: "refused", tool, needs, ...objection };
    });
    assert.ok(await store.commit(principal, { base: head.position + done, entries, rows: [] }));
  }
}

async function timed(work: () => Promise<unknown>, rounds = 7): Promise<number> {
  const times: number[] = [];
  while (times.length < rounds) {
    const start = performance.now();
    await work();
    times.push((performance.now() - start) * 1e6);
  }
  return median(times);
}

/** From the click to the frame after the rows are there, by the page's own clock. That includes the server's answer. */
async function timeViews(guard: Guard): Promise<Record<string, number>> {
  await using server = await serveDashboard(guard);
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.getByRole("article").first().waitFor();
  const show = (control: string, row: string) =>
    page.evaluate<number>(`(async () => {
      const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const start = performance.now();
      document.querySelector(${JSON.stringify(control)}).click();
      do await frame();
      while (!document.querySelector(${JSON.stringify(row)}));
      return (performance.now() - start) * 1e6;
    })()`);
  const views = {
    "Page: show the grants": ['nav a[href^="#/grants"]', ".rows li"],
    "Page: show them as a tree": ['[aria-label="Show as"] label:last-child', "details .rows li"],
    "Page: show the audit log": ['nav a[href^="#/audit"]', ".entry"],
  } as const;
  const times: Record<string, number[]> = {};
  for (let round = 0; round < 7; round++) {
    for (const [what, [control, row]] of Object.entries(views)) {
      times[what] = [...(times[what] ?? []), await show(control, row)];
    }
  }
  await page.close();
  return Object.fromEntries(Object.entries(times).map(([what, each]) => [what, median(each)]));
}

async function measure(path: string, size: (typeof SIZES)[number]): Promise<Record<string, number>> {
  let now = 0;
  const store = sqliteStore(path);
  const guard = travelGuard({ store, clock: () => now });
  const wanted = new Set<string>();
  while (wanted.size < size.grants) wanted.add(permission());
  const grants = await guard.grant(principal, [...wanted]);
  await fill(store, grants, size.entries);
  now = size.entries * 1_000;
  for (const card of "abcde") await ran(guard, "get_card", { card });

  const { call } = clientOf(guard);
  const list = async (filter: object, ask = call) =>
    assert.ok((await ask("GET grants", { principal, ...filter })).total === size.grants);
  const audit = async (filter: object) =>
    assert.ok((await call("GET audit", { principal, ...filter })).entries.length);
  async function searchToTheEnd(): Promise<void> {
    let cursor: number | undefined;
    let found = 0;
    do {
      const { entries, next } = await call("GET audit", { principal, search: "needle", cursor });
      found += entries.length;
      cursor = next?.cursor;
    } while (cursor);
    assert.equal(found, 1);
  }
  async function revoke(): Promise<void> {
    await call("POST revoke", { principal, id: grants.pop()?.id ?? "" });
    assert.equal((await call("GET grants", { principal })).total, grants.length);
  }

  const times = {
    Requests: await timed(async () => assert.equal((await call("GET requests", {})).total, 5)),
    Rules: await timed(() => call("GET rules", { principal })),
    "Grants: first view": await timed(() => list({}, clientOf(guard).call), 3),
    "Grants: another page": await timed(() => list({ offset: size.grants / 2 })),
    "Grants: search": await timed(() => list({ search: "july calendar" })),
    "Grants: only the covered": await timed(() => list({ only: "covered" })),
    "Grants: revoke one, and list them": await timed(revoke),
    "Audit: newest": await timed(() => audit({})),
    "Audit: an old thread": await timed(() => audit({ thread: "t1" })),
    "Audit: a verdict, between two dates": await timed(() =>
      audit({ verdict: "refused", from: now * 0.2, to: now * 0.4 }),
    ),
    "Audit: search for a common word": await timed(() => audit({ search: "wallet" })),
    "Audit: search in an old thread": await timed(() => audit({ search: "needle", thread: "t0" })),
    "Audit: one request of a search for a rare word": await timed(() =>
      call("GET audit", { principal, search: "needle" }),
    ),
    [WHOLE_SEARCH]: await timed(searchToTheEnd, 1),
    ...(await timeViews(guard)),
  };
  await guard.close();
  return times;
}

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), "ac4a-bench-"));
try {
  const rows = new Map<string, Record<string, string>>();
  let largest: Record<string, number> = {};
  for (const size of SIZES) {
    largest = await measure(join(folder, `${size.grants}.db`), size);
    const column = `${size.grants.toLocaleString("en")} grants, ${size.entries.toLocaleString("en")} entries`;
    for (const [What, time] of Object.entries(largest)) {
      rows.set(What, { What, ...rows.get(What), [column]: formatTime(time) });
    }
  }
  printTable("The dashboard", [...rows.values()]);
  const { [WHOLE_SEARCH]: _, ...answers } = largest;
  const value = Math.max(...Object.values(answers));
  printTargets([{ what: "slowest answer at the largest size", value, atMost: 500e6, format: formatTime }]);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
