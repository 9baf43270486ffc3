import { setTimeout as sleep } from "node:timers/promises";
import { type ItemVerdict, type Permission, quote, SpecError, type Thread } from "@ac4a/core";
import type { Frame, Page } from "playwright-core";
import type { Question } from "./page/plan.ts";
import type { Shielded } from "./page/script.ts";
import { type Purpose, Unreadable } from "./site/element.ts";
import type { Mapping } from "./site/mapping.ts";
import type { Ledger } from "./turn/ledger.ts";
import { StaleMappingError, Unsettled } from "./withheld.ts";
import { within } from "./within.ts";

/** How long a page may take to draw its anchors. */
const PATIENCE = 3_000;
const HUNG = 30_000;
const UNMAPPED = "[Hidden: the site mapping does not cover this]";
const UNREADABLE = {
  see: "[Hidden: the site mapping cannot read this]",
  use: "[Disabled: the site mapping cannot read this]",
};
const LEFT_OVER =
  "Part of the page may still be from the address before. If it stays hidden, open this address again.";

interface Item {
  readonly needs: readonly Permission[];
  marker: string;
}

/** Decides what a page shows, at the moment when the agent looks at it. */
export class Observer {
  /** The needs behind each permission that a marker of the latest observation names. */
  readonly #hidden = new Map<string, readonly Permission[]>();
  /** The address of each page whose latest observation hid nothing. */
  readonly #allShown = new WeakMap<Page, string>();
  readonly #thread: Thread;
  readonly #mapping: Mapping;
  readonly #ledger: Ledger;

  constructor(thread: Thread, mapping: Mapping, ledger: Ledger) {
    this.#thread = thread;
    this.#mapping = mapping;
    this.#ledger = ledger;
  }

  async observe<T>(page: Page, look: () => T | Promise<T>): Promise<T> {
    this.#hidden.clear();
    // A second try must not draw the same uses again.
    const shown = new Map<string, Item>();
    for (let tries = 1, deadline = 0; ; tries++) {
      try {
        return await this.#attempt(page, look, shown);
      } catch (error) {
        if (!(error instanceof Unsettled)) throw error;
        deadline ||= Date.now() + PATIENCE;
        if (tries > 3 && Date.now() > deadline) throw error.verdict;
        await sleep(100);
      }
    }
  }

  /** What showing the content behind a marker needs. The text is one of its permissions, or all of them. */
  needsBehind(text: string): readonly Permission[] {
    const needs =
      this.#hidden.get(text.trim()) ?? this.#hidden.get(String(this.#thread.catalog.parse(text, "need")));
    if (needs) return needs;
    throw new SpecError(
      `No marker of hidden content names ${quote(text)}. To ask for a disabled control, use it.`,
    );
  }

  isAllShown(page: Page): boolean {
    return this.#allShown.get(page) === page.url();
  }

  async #attempt<T>(page: Page, look: () => T | Promise<T>, shown: Map<string, Item>): Promise<T> {
    const url = page.url();
    const frames: Frame[] = [];
    let isAllShown = true;
    const visit = async (frame: Frame): Promise<void> => {
      const open = await this.#decide(frame, shown);
      if (open) frames.push(frame);
      if (open === "part") isAllShown = false;
      for (const child of frame.childFrames()) await visit(child);
    };
    const end = (frame: Frame) =>
      inPage(
        frame,
        frame.evaluate(() => (window as unknown as Shielded).__ac4a.end()),
      ).catch(() => false);
    let held: boolean[];
    let seen: T;
    try {
      this.#allShown.delete(page);
      await visit(page.mainFrame());
      if (isAllShown) this.#allShown.set(page, url);
      seen = await look();
    } finally {
      held = await Promise.all(frames.map(end));
    }
    if (page.isClosed() || held.includes(false)) throw new Unsettled("The page keeps changing.");
    return seen;
  }

  /** Says how much of the frame is open to view, if any. */
  async #decide(frame: Frame, shown: Map<string, Item>): Promise<"all" | "part" | undefined> {
    // A frame that never got a document has nothing to show, and no script would run in it.
    if (!frame.url()) return undefined;
    const origin = await originOf(frame);
    const isDrawn = !frame.parentFrame() || (await isVisible(frame));
    const cover = () => frame.evaluate(() => (window as unknown as Shielded).__ac4a?.cover());
    if (
      !isDrawn ||
      (origin === undefined && (frame.parentFrame() || /^(about|chrome-error):/.test(frame.url())))
    ) {
      await inPage(frame, cover());
      return undefined;
    }
    try {
      let asked = frame.evaluate(() => (window as unknown as Shielded).__ac4a.begin());
      for (let open: "all" | "part" = "all"; ; ) {
        const question: Question = JSON.parse(await inPage(frame, asked));
        if (question.kind === "done") return open;
        if (question.kind === "stale") throw Unsettled.from(question);
        const markers = await this.#answer(question.kind, question.keys, origin ?? "", shown);
        if (question.kind === "see" && markers.some(Boolean)) open = "part";
        asked = frame.evaluate(
          (json) => (window as unknown as Shielded).__ac4a.answer(json),
          JSON.stringify(markers),
        );
      }
    } catch (error) {
      await within(PATIENCE, cover()).catch(() => {});
      throw error;
    }
  }

  async #answer(purpose: Purpose, keys: readonly string[], origin: string, shown: Map<string, Item>) {
    const thread = this.#thread;
    const known = purpose === "see" ? shown : new Map<string, Item>();
    const fetched = purpose === "see" ? this.#ledger.fetched : undefined;
    const fresh = new Map<string, Item>();
    const items: Pick<Item, "marker">[] = [];
    for (const key of keys) {
      const needs = await this.#mapping.needs(purpose, key, origin, thread.context).catch((error) => {
        if (!(error instanceof Unreadable)) throw error;
        // A form that is not filled in yet is decided when it is sent.
        if (purpose === "use" && error.isInput) return [];
        const outcome = purpose === "see" ? "hidden" : "disabled";
        this.#ledger.notices.tell(`An element is ${outcome}. ${error.message} Tell the user.`, "minor");
        return undefined;
      });
      if (!needs) {
        items.push({ marker: UNREADABLE[purpose] });
        continue;
      }
      if (!needs.length || fetched?.covers(needs)) {
        items.push({ marker: key === "[]" ? UNMAPPED : "" });
        continue;
      }
      const text = needs.join("\n");
      const item = known.get(text) ?? fresh.get(text) ?? { needs, marker: UNMAPPED };
      if (!known.has(text)) fresh.set(text, item);
      items.push(item);
    }
    const asked = [...fresh.values()];
    const decide = purpose === "see" ? thread.admitItems : thread.checkItems;
    const verdicts = asked.length
      ? await decide.call(thread, "page content", asked, (item) => (item as Item).needs)
      : [];
    for (const [at, item] of asked.entries()) {
      item.marker = this.#mark(purpose, item, verdicts[at] as ItemVerdict);
      if (item.marker && purpose === "use" && (await this.#ledger.presses.awaits(item.needs)))
        item.marker = "";
    }
    for (const entry of fresh) known.set(...entry);
    if (keys.some((key, at) => items[at]?.marker && this.#mapping.hasLeftovers(key)))
      this.#ledger.notices.tell(LEFT_OVER, "minor");
    return items.map(({ marker }) => marker);
  }

  #mark(purpose: Purpose, { needs }: Item, { allowed, missing, rules }: ItemVerdict): string {
    if (allowed) return "";
    const named = (missing.length ? missing : needs).map(String);
    const list = named.join(", ");
    if (purpose === "see")
      for (const text of [list, ...named]) if (!this.#hidden.has(text)) this.#hidden.set(text, needs);
    const cause = rules.length ? `rule ${rules.join(", ")} stops` : "needs";
    return `[${purpose === "see" ? "Hidden" : "Disabled"}: ${cause} ${list}]`;
  }
}

/** The origin whose mapping a frame is under. One that a script wrote is under its writer's. */
export async function originOf(frame: Frame): Promise<string | undefined> {
  const url = frame.url();
  if (/^https?:/.test(url)) return new URL(url).origin.replace(/\.(?=(:\d+)?$)/, "");
  const writer =
    url.startsWith("about:") && (frame.parentFrame() ?? (await frame.page().opener())?.mainFrame());
  return writer ? originOf(writer) : undefined;
}

async function isVisible(frame: Frame): Promise<boolean> {
  const owner = await inPage(frame, frame.frameElement());
  try {
    return await inPage(
      frame,
      owner.evaluate((element) => (element as Element).checkVisibility({ visibilityProperty: true })),
    );
  } finally {
    await owner.dispose();
  }
}

/** A failure's own message could come from the page. */
async function inPage<T>(frame: Frame, work: Promise<T>): Promise<T> {
  const done = await within(HUNG, work).catch((cause) => {
    if (frame.page().isClosed()) throw new Error("The page has been closed.", { cause });
    throw new Unsettled("The page could not be read.", { cause });
  });
  if (!done) throw new StaleMappingError("The page does not respond.");
  return done.value;
}
