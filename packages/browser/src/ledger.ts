import { type Admission, type Permission, PermissionSet, type Thread } from "@ac4a/core";
import { type HttpRequest, type RoutedCall, RouteTable } from "@ac4a/core/internal";

const MOST_NOTICES = 20;
const MOST_MINOR_NOTICES = 5;

/** One action of the agent, with the observation that follows it. */
interface Turn {
  readonly presses: Admission[];
  /** Needs that a press was admitted with, and that no request has carried out yet. */
  readonly paid: string[];
  /** Requests that carry out a press. */
  readonly carriers: Set<Admission>;
  readonly requests: Set<Admission>;
  /** What requests were admitted to fetch. */
  readonly fetched: Permission[];
  failed: boolean;
}

/**
 * A control, its request and the element that shows the response often name the same permission. Within one turn
 * that is one need, so it draws one use and counts once for rules, as it would by API.
 */
export class Ledger {
  readonly #thread: Thread;
  readonly #notices = new Set<string>();
  readonly #pending = new Set<Promise<unknown>>();
  #turn: Turn | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  /** Keeps something that the agent must be told. Minor things, such as a blocked tracker, leave room for the rest. */
  tell(notice: string, isMinor = false): void {
    if (this.#notices.size < (isMinor ? MOST_MINOR_NOTICES : MOST_NOTICES)) this.#notices.add(notice);
  }

  takeNotices(): string[] {
    const notices = [...this.#notices];
    this.#notices.clear();
    return notices;
  }

  /** Notes a decision that is under way. */
  track<T>(decision: Promise<T>): Promise<T> {
    const forget = () => this.#pending.delete(decision);
    this.#pending.add(decision);
    decision.then(forget, forget);
    return decision;
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  async inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn: Turn = {
      presses: [],
      paid: [],
      carriers: new Set(),
      requests: new Set(),
      fetched: [],
      failed: false,
    };
    this.#turn = turn;
    try {
      return await work();
    } finally {
      this.#turn = undefined;
      // A press whose request is still running has not succeeded yet.
      const failed = turn.failed || turn.carriers.size > 0;
      for (const press of turn.presses) await (failed ? press.failed() : press.done());
    }
  }

  /** Throws unless a control may be used. */
  async admitPress(args: object, needs: readonly Permission[]): Promise<void> {
    const turn = this.#turn;
    const admission = await this.#thread.admit("page control", args, { needs });
    if (!turn || turn !== this.#turn) return admission.done();
    turn.presses.push(admission);
    turn.paid.push(...needs.map(String));
  }

  /** Throws unless something that is hidden may be shown in this turn. A refusal makes a request. */
  async admitShowing(needs: readonly Permission[]): Promise<void> {
    await this.#thread.run("page content", { show: needs.map(String) }, () => {}, { needs });
    this.#turn?.fetched.push(...needs);
  }

  async admitRequest(call: RoutedCall, request: HttpRequest): Promise<Admission> {
    const turn = this.#turn;
    const { tool, args } = call;
    let { signature } = call;
    if (turn?.paid.length) {
      const { needs } = await this.#thread.check(tool, args, { signature });
      const unpaid = needs.filter((need) => !remove(turn.paid, String(need)));
      if (unpaid.length < needs.length) {
        const rest = new RouteTable(this.#thread.catalog, {
          "* *": { needs: unpaid, each: signature.options.each },
        });
        ({ signature } = await rest.route(request));
        const admission = await this.#thread.admit(tool, args, { signature }).catch((error) => {
          turn.failed = true;
          throw error;
        });
        turn.carriers.add(admission);
        turn.requests.add(admission);
        turn.fetched.push(...needs.filter((need) => !unpaid.includes(need)));
        return admission;
      }
    }
    const admission = await this.#thread.admit(tool, args, { signature });
    turn?.requests.add(admission);
    return admission;
  }

  async endRequest(admission: Admission, succeeded: boolean): Promise<void> {
    const turn = this.#turn;
    if (turn?.carriers.delete(admission) && !succeeded) turn.failed = true;
    if (turn?.requests.has(admission) && succeeded) turn.fetched.push(...admission.decision.needs);
    await (succeeded ? admission.done() : admission.failed());
  }

  /** Cuts a JSON response down to the admitted items. */
  async filter(call: RoutedCall, admission: Admission, json: string): ReturnType<RoutedCall["filter"]> {
    const turn = this.#turn;
    const show: Admission["show"] = async (items) => {
      const shown = await admission.show(items);
      if (shown.notice) this.tell(`${call.tool}: ${shown.notice}`);
      if (turn?.requests.has(admission) && admission.filters) {
        for (const item of shown.value as unknown[])
          turn.fetched.push(...((await call.signature.each?.of(item, this.#thread.context)) ?? []));
      }
      return shown;
    };
    return call.filter({ hasItems: true, show } as Admission, json);
  }

  /** What this turn has admitted already, if anything. */
  get fetched(): PermissionSet | undefined {
    const fetched = this.#turn?.fetched;
    return fetched?.length ? new PermissionSet(this.#thread.catalog, fetched) : undefined;
  }
}

function remove(list: string[], item: string): boolean {
  const at = list.indexOf(item);
  if (at >= 0) list.splice(at, 1);
  return at >= 0;
}
