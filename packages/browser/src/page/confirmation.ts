import type { Aftermath, ControlView } from "./plan.ts";
import type { Reader } from "./reader.ts";

/** Describes a control to the person who is asked, and tells whether pressing it has led to a confirmation. */
export class Confirmation {
  readonly #reader: Reader;
  readonly #pressable = "button, a, input, summary, [role=button], [role=menuitem], [onclick], .button, .btn";
  /** The kinds of control that were in view at the latest press. */
  #before: Set<string> | undefined;
  #address = "";
  #wasDismissed = false;

  constructor(reader: Reader) {
    this.#reader = reader;
    for (const name of ["confirm", "prompt"] as const) {
      const open = window[name].bind(window);
      const hooked = (...given: [string?]) => {
        const answer = open(...given);
        this.#wasDismissed = answer === false || answer === null;
        return answer;
      };
      Object.assign(window, { [name]: hooked });
    }
  }

  describe(control: Element, key: string): ControlView {
    const isNew = this.#address === location.href && this.#before?.has(this.#kindOf(control)) === false;
    return {
      key,
      isNew,
      label: this.#labelOf(control),
      near: this.#near(control, key),
      fields: this.#fields(control),
    };
  }

  /** Call it before the page hears of an admitted press. */
  pressed(): void {
    this.#before = new Set(this.#kinds());
    this.#address = location.href;
    this.#wasDismissed = false;
  }

  get aftermath(): Aftermath {
    const before = this.#before;
    if (!before || this.#address !== location.href) return undefined;
    if (this.#wasDismissed) return "dismissed";
    return this.#kinds().some((kind) => !before.has(kind)) ? "asking" : undefined;
  }

  #kinds(): string[] {
    const controls = new Set([...this.#reader.all(this.#pressable), ...this.#reader.read("use").keys()]);
    return [...controls].filter((each) => each.checkVisibility()).map((each) => this.#kindOf(each));
  }

  /** The same control in another row, or drawn anew, is of the same kind. */
  #kindOf(control: Element): string {
    let kind = this.#labelOf(control);
    for (let at: Element | undefined = control; at; at = this.#reader.parentOf(at))
      kind += `<${at.localName}`;
    return kind;
  }

  #labelOf(control: Element): string {
    const field = control as HTMLInputElement;
    const text = control.matches("input[type=submit], input[type=button]")
      ? field.value
      : control.textContent;
    const name = control.matches("form, select, textarea, [contenteditable]") ? "" : text.trim();
    return this.#clip(
      control.ariaLabel ||
        name ||
        control.getAttribute("title") ||
        control.getAttribute("name") ||
        control.localName,
    );
  }

  /** What tells a control from others that are mapped alike: the text of the largest part that has only this one. */
  #near(control: Element, key: string): string | undefined {
    const reader = this.#reader;
    const label = this.#labelOf(control);
    const shared = new Set<Element>();
    for (const [twin, other] of reader.read("use")) {
      if (twin === control || other !== key || this.#labelOf(twin) !== label) continue;
      for (let at: Element | undefined = twin; at && !shared.has(at); at = reader.parentOf(at))
        shared.add(at);
    }
    if (!shared.size) return undefined;
    let own = control;
    for (let at = reader.parentOf(own); at && !shared.has(at); at = reader.parentOf(at)) own = at;
    // Rows may read alike, so the place counts too.
    const place = Array.from(own.parentElement?.children ?? []).indexOf(own) + 1;
    // biome-ignore lint/performance/useDomNodeTextContent: it leaves out what is hidden.
    return `${place}: ${this.#clip((own as HTMLElement).innerText ?? own.textContent)}`;
  }

  /** Where the control leads, and what it or its form holds. */
  #fields(control: Element): Record<string, string[]> {
    const form = control instanceof HTMLFormElement ? control : (control as HTMLInputElement).form;
    const isEdit = control.matches("select, textarea, input:not([type=submit], [type=button], [type=image])");
    const fields = new Map<string, string[]>();
    const add = (name: string, value: string) => fields.set(name, [...(fields.get(name) ?? []), value]);
    const target =
      control.getAttribute("formaction") ?? control.getAttribute("href") ?? form?.getAttribute("action");
    if (target) add("target", target.replace(/\?.*/s, ""));
    if ((control as HTMLElement).isContentEditable) add("text", control.textContent);
    const inForm = () =>
      this.#reader.all("input, select, textarea").filter((each) => (each as HTMLInputElement).form === form);
    for (const field of (isEdit ? [control] : form ? inForm() : []) as HTMLInputElement[]) {
      if (!isEdit && /^(checkbox|radio)$/.test(field.type) && !field.checked) continue;
      const name = field.name || field.ariaLabel || field.id || field.type;
      add(field.type === "password" ? `${name} (password)` : name, field.value);
    }
    return Object.fromEntries(fields);
  }

  #clip(text: string): string {
    return Array.from(text.replace(/\s+/g, " ").trim().slice(0, 400)).slice(0, 200).join("");
  }
}
