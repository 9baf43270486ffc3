import * as fc from "fast-check";
import { expect } from "vitest";
import { type Guard, type GuardOptions, memoryStore, type Store } from "../../index.ts";
import { buys, shopGuard } from "./shop.ts";

const item = fc.constantFrom("tea", "rum", "jam");
const thread = fc.constantFrom("a", "b");
const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const limits = { uses: maybe(fc.integer({ min: 1, max: 3 })), expiresIn: maybe(fc.constant(5_000)) };

const action = fc.oneof(
  { weight: 8, arbitrary: fc.record({ kind: fc.constant("buy"), item, thread }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("check"), item, thread }) },
  { weight: 4, arbitrary: fc.record({ kind: fc.constant("grant"), item, thread: maybe(thread), ...limits }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("revoke"), item }) },
  {
    weight: 2,
    arbitrary: fc.record({ kind: fc.constant("answer"), word: fc.constantFrom("once", "thread", "deny") }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ kind: fc.constantFrom("churn", "prune", "erase", "restart", "wait") }),
  },
);

type Action = typeof action extends fc.Arbitrary<infer Each> ? Each : never;

/** Does one thing, and returns what a user could see of it, less the random ids. */
async function act(guard: Guard, action: Action): Promise<unknown> {
  switch (action.kind) {
    case "buy":
      return buys(guard, action.item, action.thread);
    case "check":
      return (await guard.thread("ann", action.thread).check("buy", { item: action.item })).code;
    case "grant": {
      const { kind: _, item, ...terms } = action;
      return (await guard.grant("ann", `buy Shop:Item(${item})`, terms)).grantedAt;
    }
    case "revoke": {
      const grant = (await guard.grants("ann")).find(({ permission }) => permission.includes(action.item));
      return grant && guard.revoke("ann", grant.id);
    }
    case "answer": {
      const [request] = await guard.requests("ann");
      if (request) await guard.answer("ann", request.id, action.word);
      return request?.missing;
    }
    case "churn": {
      // More removals than a scope remembers.
      const grants = await guard.grant("ann", Array(70).fill("read Shop:Item(?)"), { uses: 1 });
      return Promise.all(grants.map(({ id }) => guard.revoke("ann", id)));
    }
    case "erase":
      return guard.erase("ann");
    default:
      return undefined;
  }
}

/** Three guards that take turns, restart and prune must be no different from one guard that does neither. */
export function matchesOneGuard(open: () => Store, numRuns: number, options: Partial<GuardOptions> = {}) {
  const steps = fc.array(fc.tuple(fc.nat(2), action), { minLength: 10, maxLength: 60, size: "max" });
  let now = 0;
  const property = fc.asyncProperty(steps, async (steps) => {
    const start = (store: Store) =>
      shopGuard(store, { mode: "ask", clock: () => now, storeTimeout: "30s", ...options });
    const alone = start(memoryStore());
    const several = [start(open()), start(open()), start(open())];
    const held = async (guard: Guard) => (await guard.grants("ann")).map(({ id: _, ...grant }) => grant);
    try {
      for (const [server, action] of steps) {
        const guard = several[server] as Guard;
        now += action.kind === "wait" ? 4_000 : 1;
        expect(await act(guard, action)).toEqual(await act(alone, action));
        if (action.kind === "prune") await guard.prune({ before: now });
        if (action.kind === "restart") several[server] = await guard.close().then(() => start(open()));
      }
      for (const guard of several) expect(await held(guard)).toEqual(await held(alone));
    } finally {
      await Promise.all([alone, ...several].map((guard) => guard.close()));
      const store = open();
      await store.erase("ann");
      await store.close();
    }
  });
  return fc.assert(property, { numRuns });
}
