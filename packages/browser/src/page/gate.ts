import type { Confirmation } from "./confirmation.ts";
import type { ControlView } from "./plan.ts";
import type { Reader } from "./reader.ts";

/** The events of one use of a control, such as pointer down, pointer up and click, share one admission. */
interface Gesture {
  readonly key: string;
  readonly allowed: boolean;
  latest: Event;
  clicked: boolean;
}

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Holds back the events that are aimed at a mapped control until its use is admitted, and then delivers them. */
export class Gate {
  /** Settles once nothing is held. */
  idle: Promise<void> = Promise.resolve();
  readonly #starts = ["pointerdown", "keydown", "click", "drop", "input", "submit"];
  readonly #follows = "mousedown pointerup mouseup dblclick auxclick contextmenu keypress keyup change".split(
    " ",
  );
  readonly #reader: Reader;
  readonly #confirmation: Confirmation;
  readonly #admit: (view: ControlView) => Promise<boolean>;
  #gestures = new WeakMap<Element, Gesture>();
  #values = new WeakMap<Element, string>();
  #held: { event: Event; target: EventTarget | undefined }[] | undefined;
  #delivering: Event | undefined;

  constructor(reader: Reader, confirmation: Confirmation, admit: (view: ControlView) => Promise<boolean>) {
    this.#confirmation = confirmation;
    this.#reader = reader;
    this.#admit = admit;
  }

  /** On the window and on each shadow root, since some events do not leave theirs. */
  listen(target: EventTarget): void {
    for (const type of [...this.#starts, ...this.#follows]) target.addEventListener(type, this.#hear, true);
  }

  /** Ends every gesture, and notes what fields hold so that a refused edit can be undone. */
  reset(controls: Iterable<Element>): void {
    this.#gestures = new WeakMap();
    this.#values = new WeakMap();
    for (const control of controls) if (this.#isField(control)) this.#values.set(control, control.value);
  }

  readonly #hear = (heard: Event): void => {
    if (heard instanceof KeyboardEvent && heard.key !== "Enter" && heard.key !== " ") return;
    const { type } = heard;
    const event = this.#delivering?.type === type ? this.#delivering : heard;
    const path = heard.composedPath();
    // Later events wait their turn, or a form could be sent with an edit that is then refused.
    if (this.#held) {
      this.#held.push({ event, target: path[0] });
      this.#stop(heard);
      return;
    }
    for (const control of path) {
      const key = control instanceof Element && this.#uses(control, type) && this.#reader.controlKey(control);
      if (!key) continue;
      const gesture = this.#gestures.get(control);
      const starts = this.#starts.includes(type) && gesture?.latest !== event;
      const continues =
        gesture?.key === key && (type === "input" ? gesture.allowed : type === "click" && !gesture.clicked);
      if (starts && !continues) {
        this.#held = [{ event, target: path[0] }];
        this.idle = this.#ask(control, key, event);
      } else if (gesture && starts) Object.assign(gesture, { latest: event, clicked: true });
      if (this.#held || !gesture?.allowed) {
        this.#stop(heard);
        return;
      }
    }
  };

  async #ask(control: Element, key: string, cause: Event): Promise<void> {
    // The page may still be drawing what the event before has changed.
    await Promise.resolve();
    const address = location.href;
    const admitted = await this.#admit(this.#confirmation.describe(control, key)).catch(() => false);
    // The page may have given the control another meaning meanwhile.
    const isSame = () => address === location.href && this.#reader.controlKey(control) === key;
    const allowed = admitted && (cause.type === "input" || isSame());
    if (allowed) this.#confirmation.pressed();
    // The events of undoing are still held, so the page hears of neither change.
    if (!allowed && (control as HTMLElement).isContentEditable) document.execCommand("undo");
    const held = this.#held ?? [];
    this.#held = undefined;
    this.#gestures.set(control, { key, allowed, latest: cause, clicked: cause.type === "click" });
    if (!allowed) {
      const before = this.#values.get(control);
      if (before !== undefined) (control as Field).value = before;
      return;
    }
    for (const { event, target } of held) {
      // A key that the page handles itself has no click.
      if (!this.#deliver(event, target) && event.type === "keydown" && !this.#held) break;
    }
    if (this.#held) await this.idle;
  }

  #deliver(event: Event, target: EventTarget | undefined): boolean | undefined {
    this.#delivering = event;
    try {
      if (!(event instanceof SubmitEvent && target instanceof HTMLFormElement))
        return target?.dispatchEvent(new (event.constructor as typeof Event)(event.type, event));
      HTMLFormElement.prototype.requestSubmit.call(target, event.submitter);
      return true;
    } finally {
      this.#delivering = undefined;
    }
  }

  /** Other events keep their default, which only moves the focus or leads to one of these. */
  #stop(event: Event): void {
    event.stopImmediatePropagation();
    if (["click", "auxclick", "submit", "drop"].includes(event.type)) event.preventDefault();
  }

  /** A form is used by sending it, a field by changing it, and anything else by pressing it. */
  #uses(control: Element, type: string): boolean {
    if (control instanceof HTMLFormElement) return type === "submit";
    if (this.#isField(control) || (control as HTMLElement).isContentEditable) return type === "input";
    return !["submit", "input", "change"].includes(type);
  }

  #isField(control: Element): control is Field {
    return control.matches(
      "select, textarea, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=file])",
    );
  }
}
