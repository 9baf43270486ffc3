import { createGuard, defineApp, type GuardOptions, type Store, text } from "@ac4a/core";
import { z } from "zod";
import type { AdapterSetup } from "./driver.ts";

const Shop = defineApp("Shop", { actions: ["read", "refund"], resources: { Order: text() } });

export type ShopOptions = Pick<GuardOptions, "askable" | "grants" | "policy" | "mode" | "modes">;

export function shopGuard(store: Store, options: ShopOptions) {
  const tools = {
    view: "read Shop:Order($order)",
    refund: "refund Shop:Order($order)",
    swap: "refund Shop:Order($order)",
    compare: ["read Shop:Order($order)", "read Shop:Order($other)"],
    list: { needs: [], each: "read Shop:Order($id)" },
  };
  return createGuard({ apps: [Shop], store, tools, ...options });
}

/** Each tool adds to `effects`, as in "view a". `wipe` has no signature, and the order "broken" makes a tool throw. */
export function shopTools(effects: string[]): AdapterSetup["tools"] {
  const one = z.object({ order: z.string() });
  const two = one.extend({ other: z.string() });
  const schemas = { view: one, refund: one, wipe: one, list: one, compare: two, swap: two };
  return Object.entries(schemas).map(([name, inputSchema]) => ({
    name,
    description: `The shop's ${name}`,
    inputSchema,
    async execute(args) {
      const { order } = one.parse(args);
      effects.push(`${name} ${order}`);
      if (order === "broken") throw new Error("The order is broken.");
      return name === "list" ? ["a", "b"].map((id) => ({ id, note: `note of ${id}` })) : `result of ${order}`;
    },
  }));
}

/** A store that fails, with a message that the model must not see, while `isDown` says so. */
export function failing(store: Store, isDown: () => boolean): Store {
  return new Proxy(store, {
    get(_, name: keyof Store) {
      const member: unknown = store[name];
      if (typeof member !== "function") return member;
      return (...args: unknown[]) =>
        isDown() ? Promise.reject(new Error("db.internal is down")) : member.apply(store, args);
    },
  });
}
