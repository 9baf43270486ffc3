import type { Confirmation } from "./confirmation.ts";
import type { Gate } from "./gate.ts";
import type { Question } from "./plan.ts";
import type { Reader } from "./reader.ts";
import type { Veil, Verdict } from "./veil.ts";

type Dialogue = Generator<Question, Question, readonly string[]>;

/** Keeps a document in step with the verdicts of its latest observation. What has none is hidden. */
export class Shield {
  readonly reader: Reader;
  readonly confirmation: Confirmation;
  readonly #veil: Veil;
  readonly #gate: Gate;
  readonly #mutations = new MutationObserver((records) => this.#onChange(records));
  #verdicts = { see: new Map<string, string>(), use: new Map<string, string>() };
  #keys = { see: new Map<Element, string>(), use: new Map<Element, string>() };
  #dialogue: Dialogue | undefined;
  #phase: "unseen" | "observed" | "resting" | "acting" = "unseen";
  /** What the latest refresh took, in milliseconds. */
  #cost = 0;
  #frame = 0;
  #leaving: Promise<unknown> | undefined;

  constructor(reader: Reader, veil: Veil, gate: Gate, confirmation: Confirmation) {
    this.confirmation = confirmation;
    this.reader = reader;
    this.#veil = veil;
    this.#gate = gate;
    reader.locate();
    veil.restyle();
    veil.adopt(document);
    gate.listen(window);
    this.#hook();
  }

  /** Starts an observation. Questions and answers cross as JSON, which is much faster than Playwright's own encoding. */
  begin(): string {
    this.#dialogue = this.#observe();
    return this.answer("[]");
  }

  answer(markers: string): string {
    const lost: Question = { kind: "stale", problem: "The page keeps changing.", mayPass: true };
    return JSON.stringify(this.#dialogue?.next(JSON.parse(markers)).value ?? lost);
  }

  /** Ends an observation, and says whether the document was guarded throughout. */
  end(): boolean {
    const held = this.#phase === "observed" && this.#veil.curtain.disabled;
    if (this.#phase !== "unseen") this.#phase = "resting";
    return held;
  }

  cover(): void {
    this.#veil.curtain.disabled = false;
  }

  /** Lets an action reach disabled controls, so that the attempt is decided, recorded and put to a person. */
  act(): void {
    if (this.#phase === "unseen") return;
    this.#phase = "acting";
    this.#refresh();
    this.#gate.reset(this.#keys.use.keys());
  }

  /** Waits for held events, and for the page to start what they lead to. */
  async settle(): Promise<void> {
    // No timer fires in a sandbox that allows no scripts.
    if (matchMedia("(scripting: none)").matches) return;
    await this.#gate.idle;
    await new Promise((resolve) => setTimeout(resolve));
    await this.#leaving;
  }

  /** Finds the shadow roots that the HTML parser made, which no hook sees. */
  discover(within: Node = document): void {
    const walker = document.createTreeWalker(within, NodeFilter.SHOW_ELEMENT);
    for (let node: Node | null = within; node; node = walker.nextNode()) {
      const { shadowRoot } = node as Element;
      if (!shadowRoot) continue;
      this.#enter(shadowRoot);
      this.discover(shadowRoot);
    }
  }

  *#observe(): Dialogue {
    const { reader } = this;
    this.#phase = "observed";
    this.#gate.listen(window);
    this.discover();
    const misfit = this.#read();
    if (misfit) return { kind: "stale", ...misfit };

    // An element is asked about only once all that is around it is shown, so nothing is recorded as read in vain.
    const fresh = { see: new Map<string, string>(), use: new Map<string, string>() };
    for (let keys = this.#undecided(fresh.see); keys.length; keys = this.#undecided(fresh.see)) {
      const markers = yield { kind: "see", keys };
      for (const [at, key] of keys.entries()) fresh.see.set(key, markers[at] ?? "?");
      for (const entry of fresh.see) this.#verdicts.see.set(...entry);
      this.#paint();
      if (fresh.see.size > 4 * this.#keys.see.size + 100) break;
    }
    const isStale = this.#verdicts.see.size > fresh.see.size || !fresh.see.size;
    this.#verdicts.see = fresh.see;
    if (isStale) this.#paint();

    const controls = [...this.#keys.use].filter(([control, key]) => key && !this.#veil.isWithheld(control));
    const keys = [...new Set(controls.map(([, key]) => key))];
    const markers = keys.length ? yield { kind: "use", keys } : [];
    for (const [at, key] of keys.entries()) if (markers[at]) fresh.use.set(key, markers[at]);
    const hadDisabled = this.#verdicts.use.size > 0;
    this.#verdicts.use = fresh.use;
    if (hadDisabled || fresh.use.size) this.#paint();
    this.#gate.reset(this.#keys.use.keys());

    const late = reader.misfit();
    if (late) return { kind: "stale", ...late };
    this.#veil.curtain.disabled = true;
    if (!this.#veil.isOverpowered()) return { kind: "done" };
    this.cover();
    return {
      kind: "stale",
      problem: "The page's styles show an element that must be hidden.",
      mayPass: false,
    };
  }

  #undecided(fresh: ReadonlyMap<string, string>): string[] {
    const { reader } = this;
    const items = this.#keys.see;
    const open = new Map<Element, boolean>();
    const isOpen = (element: Element | undefined): boolean => {
      if (!element) return true;
      let found = open.get(element);
      if (found === undefined) {
        const key = items.get(element);
        const isDrawn = () => element.checkVisibility() || getComputedStyle(element).display !== "none";
        found = (!key || fresh.get(key) === "") && isOpen(reader.parentOf(element)) && isDrawn();
        open.set(element, found);
      }
      return found;
    };
    const keys = new Set<string>();
    for (const [element, key] of items)
      if (key && !fresh.has(key) && isOpen(reader.parentOf(element)) && !element.hasAttribute("hidden"))
        keys.add(key);
    return [...keys];
  }

  /** Reads the document again. If the mapping no longer fits, the whole document is hidden. */
  #read(): ReturnType<Reader["misfit"]> {
    const { reader } = this;
    if (reader.locate()) {
      this.cover();
      this.#veil.restyle();
    }
    this.#watch();
    const misfit = reader.misfit();
    if (misfit) {
      this.cover();
      return misfit;
    }
    const see = reader.read("see");
    // A region's child that nothing maps has a key with no readings.
    for (const child of reader.strays(see)) see.set(child, "[]");
    this.#keys = { see, use: reader.read("use") };
    return undefined;
  }

  #paint(): void {
    const items = new Map<Element, Verdict>();
    for (const [element, key] of this.#keys.see) items.set(element, key && this.#verdicts.see.get(key));
    const disabled = new Map<Element, string>();
    for (const [control, key] of this.#keys.use) {
      const marker = this.#verdicts.use.get(key);
      if (marker) disabled.set(control, marker);
    }
    this.#mutations.disconnect();
    this.#veil.paint(items, disabled, this.#phase !== "acting");
    this.#watch();
  }

  #watch(): void {
    for (const root of this.reader.roots) {
      this.#veil.adopt(root);
      this.#mutations.observe(root, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    }
  }

  #refresh(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const start = performance.now();
    if (!this.#read()) this.#paint();
    if (this.#veil.curtain.disabled && this.#veil.isOverpowered()) this.cover();
    this.#cost = performance.now() - start;
  }

  /** This runs before the next frame is drawn. A large page that nobody is looking at is read once a frame. */
  #onChange(records: readonly MutationRecord[]): void {
    if (this.#phase === "unseen") return;
    for (const { addedNodes } of records) for (const node of Array.from(addedNodes)) this.discover(node);
    if (this.#phase === "observed" || this.#cost < 8) this.#refresh();
    else this.#frame ||= requestAnimationFrame(() => this.#refresh());
  }

  #enter(root: ShadowRoot): void {
    if (!this.reader.add(root)) return;
    this.#veil.adopt(root);
    this.#gate.listen(root);
    if (this.#phase !== "unseen") queueMicrotask(() => this.#onChange([]));
  }

  #hook(): void {
    const enter = (root: ShadowRoot) => this.#enter(root);
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (options) {
      const root = attachShadow.call(this, options);
      enter(root);
      return root;
    };
    // Component libraries assign this whole list.
    const { sheets } = this.#veil;
    for (const { prototype } of [Document, ShadowRoot]) {
      const property = Object.getOwnPropertyDescriptor(prototype, "adoptedStyleSheets");
      Object.defineProperty(prototype, "adoptedStyleSheets", {
        ...property,
        set(this: Node, theirs: CSSStyleSheet[]) {
          const isOurs = (this.ownerDocument ?? this) === document;
          property?.set?.call(this, isOurs ? [...new Set([...theirs, ...sheets])] : theirs);
        },
      });
    }
    navigation.addEventListener("currententrychange", () => {
      if (this.#phase !== "unseen") this.#refresh();
      else if (this.reader.locate()) this.#veil.restyle();
    });
    navigation.addEventListener("navigate", ({ destination, signal }) => {
      if (destination.sameDocument) return;
      this.#leaving = new Promise((resolve) => {
        signal.addEventListener("abort", resolve);
        setTimeout(resolve, 1_000);
      });
    });
  }
}
