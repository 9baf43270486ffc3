// How long a page takes from navigation to its first complete frame, with and without the guard.
// The guarded time has the admission of every request and row in it. It needs Chromium on PATH.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { guardBrowser } from "@ac4a/browser";
import { createGuard, defineApp, integer, memoryStore } from "@ac4a/core";
import type { Page } from "playwright-core";
import { launch } from "../packages/browser/src/launch.ts";
import { formatRatio, formatTime, median, printTable, printTargets, Random } from "./measure.ts";

const Shop = defineApp("Shop", { actions: ["read", "write"], resources: { Order: integer() } });

const PAGES = [
  { name: "Small", rows: 10, assets: 1, rounds: 21 },
  { name: "Usual", rows: 200, assets: 20, rounds: 21 },
  { name: "Large", rows: 10_000, assets: 1, rounds: 11 },
];

const random = new Random();
const words = ["Lamp", "Kettle", "Walnut desk", "Rain jacket", "Notebook", "Headphones"];

function render({ rows, assets }: (typeof PAGES)[number]): string {
  const styles = Array.from(
    { length: assets },
    (_, at) => `<link rel="stylesheet" href="/assets/${at}.css">`,
  );
  const lines = Array.from(
    { length: rows },
    (_, id) =>
      `<tr class="order" data-id="${id}"><td><a href="/orders/${id}">${id}</a><td>${random.pick(words)}` +
      `<td>2026-06-${10 + random.below(20)}<td>$${random.below(50_000) / 100}</tr>`,
  );
  return `<!doctype html><title>Orders</title>${styles.join("")}<table><tbody>${lines.join("")}</table>`;
}

const html = new Map(PAGES.map((page) => [`/${page.name}`, render(page)]));
const server = createServer(({ url = "" }, response) => {
  response.writeHead(200, {
    "content-type": html.has(url) ? "text/html" : "text/css",
    "cache-control": "no-store",
  });
  response.end(html.get(url) ?? "td { padding: 2px 8px }");
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const order = { region: "tbody", selector: ".order", values: { id: { attribute: "data-id" } } };
const site = {
  name: "Shop",
  routes: { [`GET ${origin}/*`]: [] },
  pages: { [`${origin}/:page`]: { elements: [{ ...order, see: "read Shop:Order($id)" }] } },
};

const drawn = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

async function guarded(grants: string) {
  const guard = createGuard({ apps: [Shop], tools: {}, store: memoryStore(), grants });
  const browser = await guardBrowser(guard.thread("ann", "bench"), { sites: [site] });
  return { context: browser.context, look: (page: Page) => browser.observe(page, () => drawn(page)) };
}

const evens = Array.from({ length: 5_000 }, (_, at) => 2 * at);
const browsers = [
  { name: "Unguarded", share: 1, context: await launch({}), look: drawn },
  { name: "All granted", share: 1, ...(await guarded("read Shop:Order(?)")) },
  { name: "Every other row hidden", share: 0.5, ...(await guarded(`read Shop:Order(${evens.join("|")})`)) },
];

const table: Record<string, string | number>[] = [];
let ratios: number[] = [];
for (const { name, rows, assets, rounds } of PAGES) {
  const times = browsers.map((): number[] => []);
  // The first round warms up. The order rotates, so that a busy machine slows all alike.
  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < browsers.length; turn++) {
      const at = (round + turn) % browsers.length;
      const { context, look, share } = browsers[at] as (typeof browsers)[number];
      const page = context.pages()[0] as Page;
      const start = performance.now();
      await page.goto(`${origin}/${name}`);
      await look(page);
      if (round) times[at]?.push((performance.now() - start) * 1e6);
      const shown = await page.evaluate(
        () => Array.from(document.links).filter((link) => link.checkVisibility()).length,
      );
      if (shown !== rows * share) throw new Error(`${shown} of ${rows} rows are shown, not ${rows * share}.`);
      // Leaving a large page takes time too, which is not the next page's.
      await page.goto(`${origin}/Small`);
    }
  }
  const medians = times.map(median);
  ratios = medians.map((time) => time / (medians[0] as number));
  const cells = medians.map((time, at) => [
    browsers[at]?.name,
    formatTime(time) + (at ? ` (${formatRatio(ratios[at] as number)})` : ""),
  ]);
  table.push({ Page: name, Rows: rows, Requests: assets + 1, ...Object.fromEntries(cells) });
}

printTable("Loading a page", table);
printTargets(
  browsers.slice(1).map(({ name }, at) => ({
    what: `10,000 rows, ${name.toLowerCase()}, against unguarded`,
    value: ratios[at + 1] as number,
    atMost: 1.15,
  })),
);
for (const { context } of browsers) await context.close();
server.close();
