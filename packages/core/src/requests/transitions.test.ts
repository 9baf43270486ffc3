import * as fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR, openShop } from "../guard/test/shop.ts";
import { AnswerError, type Ending, memoryStore } from "../index.ts";

interface Place {
  readonly thread: string;
  readonly order: string;
}

interface Asked extends Place {
  readonly id: string;
  readonly pause: string | undefined;
  readonly turn: number;
  readonly until: number;
}

const same = (a: Place) => (b: Place) => a.order === b.order && [a.thread, ""].includes(b.thread);

/** The manual's table of requests, as plainly as it can be written. A grant for every thread has the thread "". */
class Model {
  readonly endings = new Map<string, Ending["state"]>();
  readonly turns = new Map<string, number>();
  waiting: Asked[] = [];
  grants: Place[] = [];
  approvals: (Place & { until: number })[] = [];
  denials: (Place & { id: string; turn: number | undefined })[] = [];

  turnOf = (thread: string) => this.turns.get(thread) ?? 0;

  end(state: Ending["state"], test: (request: Asked) => unknown): void {
    for (const { id } of this.waiting.filter(test)) this.endings.set(id, state);
    this.waiting = this.waiting.filter(({ id }) => !this.endings.has(id));
  }

  pass(now: number): void {
    this.end("expired", ({ until }) => until <= now);
    this.approvals = this.approvals.filter(({ until }) => until > now);
  }

  grant(place: Place): void {
    this.grants.push(place);
    this.end("covered", (request) => this.grants.some(same(request)));
  }

  answer(request: Asked, answer: string, inChat: boolean, now: number): void {
    const { thread, order, id } = request;
    this.end("answered", (other) => other === request);
    if (answer === "once") this.approvals.push({ thread, order, until: now + HOUR });
    else if (answer !== "deny") this.grant({ order, thread: answer === "thread" ? thread : "" });
    else {
      this.denials.push({ thread, order, id, turn: inChat ? request.turn : undefined });
      for (const twin of this.waiting.filter(same(request))) {
        if (inChat && twin.turn !== request.turn) continue;
        this.end("answered", (other) => other === twin);
        this.denials.push({ thread, order, id: twin.id, turn: inChat ? twin.turn : undefined });
      }
    }
  }

  /** "ran", "declined", or the request that is already there. Nothing if a new one is made. */
  call(place: Place, inChat: boolean): string | undefined {
    const approval = this.approvals.findIndex(same(place));
    if (approval >= 0) this.approvals.splice(approval, 1);
    if (approval >= 0 || this.grants.some(same(place))) return "ran";
    const turn = this.turnOf(place.thread);
    const forOperator = this.waiting.find((request) => same(place)(request) && !request.pause);
    const isDenied = this.denials.some((denial) => same(place)(denial) && (denial.turn ?? turn) === turn);
    if (forOperator && !isDenied && !inChat) return forOperator.id;
    this.end("withdrawn", (request) => request === forOperator);
    if (isDenied) return "declined";
    this.end(
      "withdrawn",
      (request) => request.thread === place.thread && request.pause && request.turn !== turn,
    );
    return undefined;
  }
}

const action = fc.record({
  what: fc.constantFrom(
    ...["call", "call", "chat", "chat", "answer", "answer", "resume"],
    ...["resume", "grant", "message", "withdraw", "lift", "wait"],
  ),
  server: fc.nat(1),
  thread: fc.constantFrom("one", "one", "two"),
  order: fc.constantFrom("a", "a", "b", "c"),
  pick: fc.nat(9),
  answer: fc.constantFrom("once", "once", "thread", "always", "deny", "deny" as const),
});

test("two servers take requests through the same states as a plain model does", () => {
  const property = fc.asyncProperty(fc.array(action, { maxLength: 40, size: "max" }), async (actions) => {
    const model = new Model();
    const heard = new Map<string, string[]>();
    let now = 0;
    const options = {
      store: memoryStore(),
      askable: "all",
      requestsExpireIn: "1h",
      clock: () => now,
    } as const;
    const start = () =>
      openShop({
        ...options,
        onAnswer: ({ id }, { state }) => heard.set(id, [...(heard.get(id) ?? []), state]),
      });
    const servers = [start(), start()] as const;

    for (const [at, { what, server, thread, order, pick, answer }] of actions.entries()) {
      const { guard, attempt } = servers[server as 0 | 1];
      const within = (id: string) => ({ on: guard.thread("ann", id), words: () => [`${model.turnOf(id)}`] });
      const request = model.waiting[pick % model.waiting.length];
      now += what === "wait" ? 0.4 * HOUR : 1;
      model.pass(now);
      const isWaiting = request && model.waiting.includes(request);

      if (what === "call" || what === "chat") {
        const pause = what === "chat" ? `pause ${at}` : undefined;
        const expected = model.call({ thread, order }, pause !== undefined);
        const outcome = await attempt("view", { order }, { ...within(thread), pause });
        const got = outcome === "ran" ? outcome : (outcome.request?.id ?? outcome.code ?? "");
        expect(got).toEqual(expected ?? expect.stringMatching(/^[0-9a-f]{16}$/));
        if (!expected)
          model.waiting.push({
            id: got,
            thread,
            order,
            pause,
            turn: model.turnOf(thread),
            until: now + HOUR,
          });
      } else if (what === "answer" && isWaiting) {
        await guard.answer("ann", request.id, answer);
        await expect(guard.answer("ann", request.id, "always")).rejects.toThrow(AnswerError);
        model.answer(request, answer, false, now);
      } else if (what === "resume" && isWaiting && request.pause) {
        const resumed = { ...within(request.thread), pause: request.pause, resume: { answer } };
        model.answer(request, answer, true, now);
        const expected = answer === "deny" ? "declined" : model.call(request, true);
        const outcome = await attempt("view", { order: request.order }, resumed);
        expect(outcome === "ran" ? outcome : outcome.code).toBe(expected);
        expect(await attempt("view", { order: request.order }, resumed)).toHaveProperty(
          "code",
          "request-ended",
        );
      } else if (what === "grant") {
        await guard.grant("ann", `read Shop:Order(${order})`);
        model.grant({ thread: "", order });
      } else if (what === "message") {
        model.turns.set(thread, at + 1);
      } else if (what === "withdraw") {
        await guard.thread("ann", thread).withdraw();
        model.end("withdrawn", (each) => each.thread === thread && each.pause);
      } else if (what === "lift") {
        for (const { id } of await guard.denials("ann")) expect(await guard.lift("ann", id)).toBe(true);
        model.denials = model.denials.filter(({ turn }) => turn !== undefined);
      }
      const listed = await servers[0].guard.requests("ann");
      expect(listed.map(({ id }) => id)).toEqual(model.waiting.map(({ id }) => id));
    }

    for (const [id, state] of model.endings) {
      for (const { guard } of servers) expect(await guard.waitFor("ann", id)).toMatchObject({ state });
      expect(heard.get(id)).toEqual([state]);
    }
  });
  return fc.assert(property, { numRuns: 200 });
});
