import type { Reader, Root } from "./reader.ts";

/** A marker's text, "" for an element that is allowed, or `undefined` for one that is not decided yet. */
export type Verdict = string | undefined;

/**
 * Hides and marks elements with style sheets and attributes alone. Adding, removing or emptying nodes would
 * break the page's own scripts and forms.
 */
export class Veil {
  /** Covers the whole document until its mapping is known to fit. */
  readonly curtain = new CSSStyleSheet();
  readonly sheets: readonly CSSStyleSheet[];
  readonly #rules = new CSSStyleSheet();
  readonly #reader: Reader;
  #painted: ReadonlyMap<Element, Verdict> = new Map();
  #withheld = new Set<Element>();
  #overrides: { element: Element; name: string; ours: string | null; theirs: string | null }[] = [];

  constructor(reader: Reader) {
    this.#reader = reader;
    this.sheets = [this.#rules, this.curtain];
    // A snapshot has a list's options even if they are not visible.
    this.curtain.replaceSync(`@layer ac4a {
      *, ::before, ::after { visibility: hidden !important; transition: none !important }
      option { display: none !important }
    }`);
  }

  adopt(root: Root): void {
    for (const sheet of this.sheets)
      if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  }

  /** Hides all that is mapped and not yet decided, so that a new element is hidden before any script hears of it. */
  restyle(): void {
    const mapped = [...this.#reader.pages.keys()].flatMap(({ regions, elements }) => [
      ...regions.map((region) => `:is(${region}) > *`),
      ...elements.filter(({ see }) => see).map(({ selector }) => selector),
    ]);
    const undecided = mapped.map((selector) => `:is(${selector}):not([ac4a-shown], [ac4a-marker])`);
    const label = `visibility: visible; display: inline-block; position: static; opacity: 1; width: auto;
      height: auto; padding: 1px 4px; font: 12px/1.4 sans-serif; text-transform: none; color: #7a1c10;
      background: #fde8e4`;
    const rules = [
      ...[...undecided, "[ac4a-gone]"].map((selector) => [selector, "display: none; visibility: hidden"]),
      ["[ac4a-marker]", "visibility: hidden; font-size: 0; transition: none"],
      ["[ac4a-marker] > *, :host([ac4a-marker]) > *", "display: none"],
      ["[ac4a-marker] *, [ac4a-gone] *", "visibility: hidden; transition: none"],
      // A snapshot has generated text even where nothing is drawn.
      ["[ac4a-marker]::after, [ac4a-gone]::before, [ac4a-gone]::after", "content: none"],
      ...["marker", "gone"].map((name) => [
        `[ac4a-${name}] ::before, [ac4a-${name}] ::after`,
        "content: none",
      ]),
      ["[ac4a-marker]::before", `content: attr(ac4a-marker); ${label}`],
      ["[ac4a-note]::after", `content: attr(ac4a-note); ${label}`],
      ["[ac4a-loose]", "visibility: hidden"],
      ["[ac4a-loose] > [ac4a-shown]", "visibility: visible"],
      ["[ac4a-disabled]", "opacity: 0.7; cursor: not-allowed"],
    ].map(([selector, body]) => `${selector} { ${`${body};`.replaceAll(";", " !important;")} }`);
    // Among important declarations, one in a layer beats any outside, however specific.
    this.#rules.replaceSync(`@layer ac4a { ${rules.join("\n")} }`);
  }

  paint(
    items: ReadonlyMap<Element, Verdict>,
    disabled: ReadonlyMap<Element, string>,
    enforce: boolean,
  ): void {
    for (const { element, name, ours, theirs } of this.#overrides.reverse())
      if (element.getAttribute(name) === ours) this.#set(element, name, theirs);
    this.#overrides = [];
    for (const element of this.#painted.keys()) if (!items.has(element)) this.#mark(element, null);
    this.#painted = items;
    this.#withheld = new Set();

    const notes = new Map<Element, Set<string>>();
    const note = (element: Element, text: string) => {
      let holder: Element | undefined = element;
      while (holder && !this.#holdsText(holder)) holder = this.#reader.parentOf(holder);
      if (holder) notes.set(holder, (notes.get(holder) ?? new Set<string>()).add(text));
    };
    for (const [element, verdict] of items) {
      if (verdict === "") {
        this.#mark(element, "ac4a-shown");
        continue;
      }
      this.#withheld.add(element);
      const repeats = items.get(element.previousElementSibling as Element) === verdict;
      if (verdict && !repeats && this.#holdsText(element)) this.#mark(element, "ac4a-marker", verdict);
      else {
        this.#mark(element, "ac4a-gone");
        if (verdict && !repeats) note(element, verdict);
      }
    }
    for (const [element, verdict] of disabled) {
      this.#override(element, "ac4a-disabled", "");
      if (enforce) this.#override(element, "aria-disabled", "true");
      note(element, verdict);
    }
    for (const [element, texts] of notes) this.#override(element, "ac4a-note", [...texts].join(" "));
    for (const region of this.#reader.regions)
      if (this.#hasLooseText(region)) this.#override(region, "ac4a-loose", "");
    if (this.#withheld.size) this.#stopEchoes();
  }

  /** Whether the page's own styles show something that should be hidden. */
  isOverpowered(): boolean {
    const shows = (element: Element): boolean =>
      (element.checkVisibility() || element.hasAttribute("style")) &&
      (element.checkVisibility({ visibilityProperty: true }) || this.#reader.childrenOf(element).some(shows));
    return [...this.#withheld].some(shows);
  }

  isWithheld(element: Element): boolean {
    if (!this.#withheld.size) return false;
    for (let at: Element | undefined = element; at; at = this.#reader.parentOf(at))
      if (this.#withheld.has(at)) return true;
    return false;
  }

  /** Hidden text still names the element that it labels, and a closed list still shows its chosen option. */
  #stopEchoes(): void {
    const reader = this.#reader;
    const holders = new Set<Element>();
    for (const element of this.#withheld)
      for (let at = reader.parentOf(element); at && !holders.has(at); at = reader.parentOf(at))
        holders.add(at);
    // A label that the page itself hides is read out whole.
    const isUnseen = (label: Element) =>
      !label.checkVisibility({ visibilityProperty: true }) || label.closest("[aria-hidden=true i]") !== null;
    const tells = (label: Element) => this.isWithheld(label) || (holders.has(label) && isUnseen(label));
    const rename = (element: Element | null) => {
      if (!element || this.isWithheld(element)) return;
      this.#override(element, "aria-labelledby", null);
      this.#override(element, "aria-label", "[hidden]");
    };
    for (const element of reader.all("[aria-labelledby]"))
      if (element.ariaLabelledByElements?.some(tells)) rename(element);
    for (const label of reader.all("label, legend, caption, figcaption, svg title"))
      if (tells(label)) rename(label instanceof HTMLLabelElement ? label.control : label.parentElement);
    for (const list of holders)
      if (list instanceof HTMLSelectElement && Array.from(list.selectedOptions).some(tells))
        this.#override(list, "ac4a-gone", "");
  }

  #hasLooseText(region: Element): boolean {
    for (let node = region.firstChild; node; node = node.nextSibling)
      if (node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim()) return true;
    return false;
  }

  #holdsText(element: Element): boolean {
    const replaced =
      /^(input|select|option|optgroup|textarea|img|canvas|video|audio|iframe|embed|object|meter|progress|slot)$/;
    return element instanceof HTMLElement && !replaced.test(element.localName);
  }

  #mark(element: Element, state: string | null, value = ""): void {
    for (const name of ["ac4a-shown", "ac4a-marker", "ac4a-gone"])
      this.#set(element, name, name === state ? value : null);
  }

  #override(element: Element, name: string, ours: string | null): void {
    this.#overrides.push({ element, name, ours, theirs: element.getAttribute(name) });
    this.#set(element, name, ours);
  }

  #set(element: Element, name: string, value: string | null): void {
    if (element.getAttribute(name) === value) return;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}
