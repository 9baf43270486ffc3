import type { Shielded } from "./script.ts";

export interface Survey {
  readonly pages: string[];
  readonly problem: string | undefined;
  readonly asksForPassword: boolean;
  readonly selectors: {
    readonly selector: string;
    readonly kind: "anchor" | "region" | "element";
    readonly matches: number;
    readonly purposes: ("see" | "use")[];
    readonly keys: string[];
  }[];
  /** How many children of regions no entry maps. */
  readonly strays: number;
  readonly unmapped: { readonly selector: string; readonly text: string }[];
}

/** How the mapping stands to this document, for the person who writes it. */
export function survey(): Survey {
  const shield = (window as unknown as Shielded).__ac4a;
  const { reader } = shield;
  shield.discover();
  reader.locate();
  const misfit = reader.misfit();
  const pages = [...reader.pages.keys()];
  const found = {
    pages: pages.map(({ pattern }) => pattern),
    problem: misfit?.problem,
    asksForPassword: reader.asksForPassword,
  };
  if (pages.length && misfit && !misfit.mayPass) return { ...found, selectors: [], strays: 0, unmapped: [] };

  const selectors = pages.flatMap(({ anchors, regions, elements }): Survey["selectors"] => [
    ...[...new Set([...anchors, ...regions])].map((selector) => ({
      selector,
      kind: regions.includes(selector) ? ("region" as const) : ("anchor" as const),
      matches: reader.all(selector).length,
      purposes: [],
      keys: [],
    })),
    ...elements.map((plan) => {
      const keys = reader.matching(plan).map((element) => reader.keyOf(element, plan));
      const purposes = (["see", "use"] as const).filter((purpose) => plan[purpose]);
      return { selector: plan.selector, kind: "element" as const, matches: keys.length, purposes, keys };
    }),
  ]);

  const isMapped = (element: Element | undefined): boolean =>
    element !== undefined && (reader.controlKey(element) !== "" || isMapped(reader.parentOf(element)));
  const interactive = reader.all(
    `a[href], button, input:not([type=hidden]), select, textarea, summary, [onclick], [contenteditable]:not([contenteditable=false]),
     [role=button], [role=link], [role=checkbox], [role=switch], [role=menuitem], [role=tab], [role=option]`,
  );
  const unmapped = new Map<string, Survey["unmapped"][number]>();
  for (const element of interactive.filter((each) => !isMapped(each))) {
    const name = element.getAttribute("name");
    const classes = Array.from(element.classList, (each) => `.${CSS.escape(each)}`).join("");
    const detail = element.id
      ? `#${CSS.escape(element.id)}`
      : name
        ? `[name=${JSON.stringify(name)}]`
        : classes;
    const text = (element.ariaLabel ?? element.textContent).replace(/\s+/g, " ").trim().slice(0, 60);
    const selector = element.localName + detail;
    unmapped.set(`${selector} ${text}`, { selector, text });
  }
  const seen = reader.read("see");
  const strays = reader.strays(seen).length;
  return { ...found, selectors, strays, unmapped: [...unmapped.values()].slice(0, 200) };
}

/** The document as short HTML for a model: no scripts, no field values, and three of each run of like elements. */
export function outline(): string {
  const { reader } = (window as unknown as Shielded).__ac4a;
  const kept = /^(id|class|name|type|role|href|action|method|datetime|aria-label|data-.*)$/;
  const clip = (text: string) => text.replace(/\s+/g, " ").slice(0, 80).replaceAll("<", "&lt;");
  const print = (element: Element): string => {
    if (element.matches("script, style, template, noscript, svg, link")) return "";
    const attributes = Array.from(element.attributes)
      .filter(({ name }) => kept.test(name))
      .map(({ name, value }) => ` ${name}=${JSON.stringify(clip(value))}`);
    const own = Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : "")).join(" ");
    const counts = new Map<string, number>();
    const children = reader.childrenOf(element).map((child) => {
      const shape = `${child.localName} ${child.getAttribute("class")} ${child.childElementCount}`;
      const count = (counts.get(shape) ?? 0) + 1;
      counts.set(shape, count);
      return count <= 3 || element.childElementCount <= 12 ? print(child) : "";
    });
    const text = element.localName === "textarea" ? "" : clip(own.trim());
    return `<${element.localName}${attributes.join("")}>${text}${children.join("")}</${element.localName}>`;
  };
  return print(document.body).slice(0, 40_000);
}
