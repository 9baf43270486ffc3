import type { pagesAt } from "./address.ts";
import type { Leftovers } from "./leftovers.ts";
import type { ElementPlan, Misfit, PagePlan, RawValue, Source } from "./plan.ts";

export type Root = Document | ShadowRoot;

interface Entry {
  readonly plan: ElementPlan;
  readonly parameters: readonly string[];
  /** The address has changed, and the entry still holds for these elements alone. */
  readonly only?: WeakSet<Element>;
}

/** Finds a document's mapped elements and reads their values. It changes nothing. */
export class Reader {
  pages = new Map<PagePlan, string[]>();
  readonly #plans: readonly PagePlan[];
  readonly #pagesAt: typeof pagesAt;
  readonly #leftovers: Leftovers;
  readonly #shadows = new WeakMap<Element, ShadowRoot>();
  readonly #known = new Set<WeakRef<ShadowRoot>>();
  #entries: Entry[] = [];

  constructor(plans: readonly PagePlan[], find: typeof pagesAt, leftovers: Leftovers) {
    this.#leftovers = leftovers;
    this.#plans = plans;
    this.#pagesAt = find;
  }

  /** Follows the address, and says whether other pages of the mapping apply now. */
  locate(): boolean {
    // A document that its parent wrote has the parent's address as its base.
    const href = location.protocol === "about:" ? document.baseURI : location.href;
    const before = this.pages;
    this.pages = this.#pagesAt(document.contentType === "text/html" ? this.#plans : [], href);
    const current = [...this.pages].flatMap(([{ elements }, parameters]) =>
      elements.map((plan): Entry => ({ plan, parameters })),
    );
    for (const { plan, parameters, only } of this.#entries) {
      const next = current.find((entry) => entry.plan === plan)?.parameters;
      if (!plan.see || !next || JSON.stringify(next) === JSON.stringify(parameters)) continue;
      for (const element of this.#tryAll(plan.selector))
        if (only?.has(element) !== false) this.#leftovers.stamp(plan, parameters, this.#nodesIn(element));
    }
    const lingering = this.#entries
      .filter(({ plan }) => !current.some((entry) => entry.plan === plan))
      .map((entry) =>
        entry.only ? entry : { ...entry, only: new WeakSet(this.#tryAll(entry.plan.selector)) },
      );
    this.#entries = [...current, ...lingering];
    return before.size !== this.pages.size || [...before.keys()].some((page) => !this.pages.has(page));
  }

  /** Says whether the root is new. */
  add(root: ShadowRoot): boolean {
    if (this.#shadows.has(root.host)) return false;
    this.#shadows.set(root.host, root);
    this.#known.add(new WeakRef(root));
    return true;
  }

  get roots(): Root[] {
    const roots: Root[] = [document];
    for (const reference of this.#known) {
      const root = reference.deref();
      if (!root) this.#known.delete(reference);
      else if (root.isConnected) roots.push(root);
    }
    return roots;
  }

  all(selector: string): Element[] {
    return this.roots.flatMap((root) => Array.from(root.querySelectorAll(selector)));
  }

  childrenOf(element: Element): Element[] {
    const children: Element[] = [];
    for (const parent of [element, this.#shadows.get(element)])
      for (let child = parent?.firstElementChild; child; child = child.nextElementSibling)
        children.push(child);
    return children;
  }

  /** The element that this one is drawn inside. */
  parentOf(element: Element): Element | undefined {
    return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  }

  get regions(): Element[] {
    return [...this.pages.keys()].flatMap(({ regions }) => regions.flatMap((region) => this.all(region)));
  }

  /** The key of each element whose selector is mapped for this purpose. It is "" if the element's text rules it out. */
  read(purpose: "see" | "use"): Map<Element, string> {
    const keys = new Map<Element, string>();
    for (const entry of this.#entries) {
      if (!entry.plan[purpose]) continue;
      for (const element of this.#tryAll(entry.plan.selector)) {
        let key = this.#extend(keys.get(element) ?? "", element, entry);
        if (purpose === "see" && entry.parameters.length)
          for (const parameters of this.#leftovers.among(entry.plan, this.#nodesIn(element)))
            key = this.#extend(key, element, { ...entry, parameters });
        keys.set(element, key);
      }
    }
    return keys;
  }

  /** The children of regions that have no key among these. */
  strays(keys: ReadonlyMap<Element, string>): Element[] {
    return this.regions
      .flatMap((region) => this.childrenOf(region))
      .filter((child) => !keys.get(child) && !child.matches("script, style, template, link"));
  }

  /** The key of a control as it stands now, or "" for any other element. */
  controlKey(element: Element): string {
    return this.#entries.reduce(
      (key, entry) =>
        entry.plan.use && element.matches(entry.plan.selector) ? this.#extend(key, element, entry) : key,
      "",
    );
  }

  misfit(): Misfit | undefined {
    const misfit = this.#findMisfit();
    return misfit && { ...misfit, asksForPassword: this.asksForPassword };
  }

  /** As a sign-in form does. */
  get asksForPassword(): boolean {
    const fields = this.all("input[type=password]:not([autocomplete=new-password])");
    return fields.filter((each) => each.checkVisibility()).length === 1;
  }

  #findMisfit(): Misfit | undefined {
    if (!this.pages.size)
      return { problem: "No page of the site mapping is at this address.", mayPass: false };
    for (const { anchors, regions, elements } of this.pages.keys()) {
      const sources = elements.flatMap(({ sources }) =>
        sources.flatMap((each) => [each.closest, each.selector]),
      );
      const selectors = [...anchors, ...regions, ...elements.map(({ selector }) => selector), ...sources];
      const invalid = selectors.find((selector) => selector && !CSS.supports(`selector(:not(${selector}))`));
      if (invalid) return { problem: `${JSON.stringify(invalid)} is not a valid selector.`, mayPass: false };
      if (location.protocol === "about:") continue;
      const gone =
        anchors.find((anchor) => !this.roots.some((root) => root.querySelector(anchor))) ??
        elements.find((plan) => plan.required && !this.matching(plan).length)?.selector;
      if (gone) return { problem: `Nothing on the page matches ${JSON.stringify(gone)}.`, mayPass: true };
    }
    return undefined;
  }

  matching(plan: ElementPlan): Element[] {
    return this.#tryAll(plan.selector).filter((element) => this.#hasText(element, plan));
  }

  keyOf(element: Element, plan: ElementPlan): string {
    const entry = this.#entries.find((each) => each.plan === plan);
    return entry ? this.#extend("", element, entry) : "";
  }

  *#nodesIn(node: Node): Generator<Node> {
    yield node;
    for (const parent of [node, this.#shadows.get(node as Element)])
      for (let child = parent?.firstChild; child; child = child.nextSibling) yield* this.#nodesIn(child);
  }

  /** A selector that is not valid is reported by `misfit`. */
  #tryAll(selector: string): Element[] {
    try {
      return this.all(selector);
    } catch {
      return [];
    }
  }

  #extend(key: string, element: Element, { plan, parameters, only }: Entry): string {
    if (only?.has(element) === false || !this.#hasText(element, plan)) return key;
    const values = plan.sources.map((source) => this.#value(element, source));
    const reading = JSON.stringify([plan.id, parameters, ...values]);
    return `${key ? `${key.slice(0, -1)},` : "["}${reading}]`;
  }

  #hasText(element: Element, { text }: ElementPlan): boolean {
    if (text === undefined) return true;
    const shown = element instanceof HTMLInputElement ? element.value : element.textContent;
    return `${shown} ${element.ariaLabel ?? ""}`.replace(/\s+/g, " ").toLowerCase().includes(text);
  }

  #value(element: Element, { closest, selector, attribute }: Source): RawValue {
    let holder: Element | undefined = element;
    while (closest && holder && !holder.matches(closest)) holder = this.parentOf(holder);
    if (holder && selector) {
      let found = holder.querySelectorAll(selector);
      if (!found.length) found = this.#shadows.get(holder)?.querySelectorAll(selector) ?? found;
      holder = found.length === 1 ? found[0] : undefined;
    }
    if (!holder) return null;
    if (attribute) return holder.getAttribute(attribute);
    return /^(input|select|textarea)$/.test(holder.localName)
      ? [(holder as HTMLInputElement).value]
      : holder.textContent;
  }
}
