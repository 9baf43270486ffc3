import assert from "node:assert/strict";
import { type Answer, type Guard, memoryStore } from "@ac4a/core";
import { scriptedModel } from "../model/scripted-model.ts";
import type { Ability, AdapterCall, AdapterDriver, AdapterSetup, AdapterTurn } from "./driver.ts";
import { failing, type ShopOptions, shopGuard, shopTools } from "./shop.ts";

export interface Check {
  readonly needs?: readonly Ability[];
  readonly options?: Omit<ShopOptions, "grants"> & { readonly grants?: string; readonly operator?: "pause" };
  run(chat: Chat): Promise<void>;
}

/** Ann's chat with the shop, through an adapter. A call is written as its effect is, such as "view a". */
export class Chat {
  guard: Guard;
  principal = "ann";
  isDown = false;
  controller = new AbortController();
  /** Runs while a call is being decided. */
  onDeciding: (() => Promise<void>) | undefined;
  turn: AdapterTurn<unknown> | undefined;
  readonly #driver: AdapterDriver<unknown>;
  readonly #options: NonNullable<Check["options"]>;
  readonly #store = failing(memoryStore(), () => this.isDown);
  readonly #effects: string[] = [];
  readonly #cleanUps: (() => unknown)[] = [];
  readonly #model = scriptedModel();
  readonly #told = new Map<string, string>();
  #calls: AdapterCall[] = [];
  #unplayed: AdapterCall[] = [];
  #count = 0;

  constructor(driver: AdapterDriver<unknown>, options: Check["options"] = {}) {
    this.#driver = driver;
    this.#options = options;
    this.guard = this.#start();
  }

  /** The requests that the run is paused for. */
  get requests(): AdapterTurn<unknown>["requests"] {
    return this.turn?.requests ?? [];
  }

  /** What the model, or else the client, was given for the latest calls. */
  get told(): string {
    return this.#calls.map(({ id }) => this.#told.get(id) ?? "").join("\n");
  }

  /** The person writes, and the model makes these calls. */
  async send(...calls: string[]): Promise<void> {
    this.next(...calls);
    const input = { message: "Yes, please.", calls: this.#calls };
    this.#take(await this.#driver.send(this.#setup(), input, this.turn?.state));
  }

  /** As `send`, where each call must pause the run for the person in the chat. Gives the ids of the requests. */
  async ask(...calls: string[]): Promise<[string, ...string[]]> {
    await this.send(...calls);
    return this.assertPaused(...calls.map(() => "chat" as const));
  }

  /** Has the model make these calls when it is next asked. */
  next(...calls: string[]): void {
    this.#calls = calls.map((call) => {
      const [tool = "", order, other] = call.split(" ");
      return { id: `call_${++this.#count}`, tool, args: other ? { order, other } : { order } };
    });
    this.#unplayed = [...this.#calls];
  }

  async resume(answers: Record<string, Answer> = {}): Promise<void> {
    this.#take(await this.#driver.resume(this.#setup(), answers, this.turn?.state));
  }

  /** Gives every request the same answer. */
  answer(answer: Answer): Promise<void> {
    return this.resume(Object.fromEntries(this.requests.map(({ id }) => [id, answer])));
  }

  async dismiss(): Promise<void> {
    assert.ok(this.#driver.dismiss, 'The driver needs dismiss, or "dismissal" among what it lacks.');
    this.#take(await this.#driver.dismiss(this.#setup(), this.turn?.state));
  }

  /** For input that an adapter may reject outright. The chat then stands where it stood. */
  async attempt(step: () => Promise<void>): Promise<void> {
    const { turn } = this;
    await step().catch(() => {});
    this.turn = turn;
  }

  /** The chat moves to a new guard on the same store. */
  restart(): void {
    this.guard = this.#start();
  }

  /** Answers the one waiting request as an operator. */
  async answerAsOperator(answer: Answer): Promise<void> {
    const [request, ...others] = await this.guard.requests("ann");
    assert.ok(request && !others.length, "Exactly one request should be waiting.");
    await this.guard.answer("ann", request.id, answer, { by: { id: "maria", roles: ["manager"] } });
  }

  assertPaused(...audiences: ("chat" | "operator")[]): [string, ...string[]] {
    assert.deepEqual(
      this.requests.map(({ audience }) => audience),
      audiences,
    );
    return this.requests.map(({ id }) => id) as [string];
  }

  /** All the effects so far, in any order. */
  assertRan(...effects: string[]): void {
    assert.deepEqual(this.#effects.toSorted(), effects.toSorted());
  }

  /** The run has finished, and these are all the effects so far. */
  assertFinished(told: RegExp, ...effects: string[]): void {
    this.assertPaused();
    this.assertRan(...effects);
    assert.match(this.told, told);
  }

  async assertEnded(id: string, state: string): Promise<void> {
    assert.ok(!(await this.guard.requests("ann")).some((each) => each.id === id), "The request still waits.");
    assert.equal((await this.guard.waitFor("ann", id)).state, state);
  }

  async close(): Promise<void> {
    this.isDown = false;
    for (const cleanUp of this.#cleanUps.toReversed()) await cleanUp();
  }

  #start(): Guard {
    const { operator: _, grants, ...options } = this.#options;
    const held = async () => {
      await this.onDeciding?.();
      return grants;
    };
    const guard = shopGuard(this.#store, { ...options, grants: held });
    this.#cleanUps.push(() => guard.close());
    return guard;
  }

  #setup(): AdapterSetup {
    const model = this.#model;
    const play = () => (this.#unplayed.length ? this.#unplayed.splice(0) : "Done.");
    return {
      guard: this.guard,
      thread: this.guard.thread(this.principal, "chat"),
      tools: shopTools(this.#effects),
      model: {
        baseURL: model.url,
        apiKey: "none",
        fetch(input, init) {
          if (!model.remaining) model.script(play);
          return model.fetch(new Request(input, init));
        },
      },
      operator: this.#options.operator,
      signal: this.controller.signal,
      defer: (cleanUp) => void this.#cleanUps.push(cleanUp),
    };
  }

  #take(turn: AdapterTurn<unknown>): void {
    this.turn = turn;
    for (const { id, text } of this.#model.results) this.#told.set(id, text);
    for (const [id, text] of Object.entries(turn.results ?? {})) this.#told.set(id, text);
  }
}
