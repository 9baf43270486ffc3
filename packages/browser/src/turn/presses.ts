import type { Permission, Thread } from "@ac4a/core";
import type { Admission } from "@ac4a/core/adapter";
import type { ToolSignature } from "@ac4a/core/internal";
import type { Aftermath } from "../page/plan.ts";
import { watchStanding } from "./standing.ts";

/** One use of a mapped control. */
export interface Press {
  /** The page, the control and its values. An approval is bound to them. */
  readonly args: object;
  readonly signature: ToolSignature;
  readonly needs: readonly Permission[];
  /** The control has appeared, or has changed its label, since the press before. */
  readonly isNew: boolean;
  /** Asks the page what has become of it. */
  aftermath(): Promise<Aftermath>;
}

interface Paid {
  readonly press: Press;
  /** Its needs that no request has carried out yet. */
  readonly unspent: Permission[];
  readonly stands: () => Promise<boolean>;
  /** Absent once its turn has ended. */
  admission: Admission | undefined;
  state: "pressed" | "confirmed" | "dismissed";
}

/**
 * A press pays for the request that carries it out. One that only opens a confirmation also pays for the press that
 * confirms it, for as long as the page shows that confirmation.
 */
export class Presses {
  readonly #thread: Thread;
  #paid: Paid[] = [];
  /** The latest press, until a write is sent. */
  #open: Paid | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  get hasPaid(): boolean {
    return this.#paid.some(({ unspent }) => unspent.length > 0);
  }

  async beginTurn(): Promise<void> {
    const open = this.#open;
    const aftermath = await open?.press.aftermath();
    if (!open || !aftermath || !(await open.stands())) this.#open = undefined;
    else if (aftermath === "dismissed") open.state = "dismissed";
    else this.#paid = [open];
  }

  async endTurn(failed: boolean): Promise<void> {
    for (const paid of this.#paid.splice(0)) {
      const { admission } = paid;
      paid.admission = undefined;
      await (failed ? admission?.failed() : admission?.done());
    }
  }

  /** Takes a press as the rest of the one before, if it is that. Any other press ends a confirmation. */
  continues({ args, needs, isNew }: Press): boolean {
    const open = this.#open;
    const isRepeat = open?.state === "dismissed" && JSON.stringify(args) === JSON.stringify(open.press.args);
    if (open && covers(open, needs) && (isRepeat || (isNew && open.state === "pressed"))) {
      open.state = isRepeat ? "pressed" : "confirmed";
      if (isRepeat) this.#paid.push(open);
      return true;
    }
    this.#forget();
    return false;
  }

  async add(press: Press, admission: Admission): Promise<void> {
    const stands = await watchStanding(this.#thread, press.needs).catch(() => async () => false);
    this.#open = { press, unspent: [...press.needs], stands, admission, state: "pressed" };
    this.#paid.push(this.#open);
  }

  /** Whether a control with these needs could confirm the latest press. */
  async awaits(needs: readonly Permission[]): Promise<boolean> {
    const open = this.#open;
    if (!open || !covers(open, needs) || open.state === "confirmed") return false;
    return (await open.press.aftermath()) !== undefined && open.stands();
  }

  /** Gives those of a request's needs that a press has paid for, each only once. */
  spend(needs: readonly Permission[]): Permission[] {
    return needs.filter((need) =>
      this.#paid.some(({ unspent }) => {
        const at = unspent.findIndex((each) => String(each) === String(need));
        return at >= 0 && unspent.splice(at, 1);
      }),
    );
  }

  /** A press that has led to a write has had its effect. */
  wrote(): void {
    this.#forget();
  }

  #forget(): void {
    this.#paid = this.#paid.filter((paid) => paid.admission);
    this.#open = undefined;
  }
}

function covers({ unspent }: Paid, needs: readonly Permission[]): boolean {
  return needs.length > 0 && String(unspent) === String(needs);
}
