import { createGuard, defineApp, type Guard, type GuardOptions, memoryStore, text } from "@ac4a/core";
import type { Viewer } from "../viewer.ts";

const Shop = defineApp("Shop", {
  actions: ["read", "refund"],
  resources: { Org: text({ children: { Order: text() } }) },
});

export const capOf = (window: string) => `
rule cap "Refunds over the day's cap wait for another manager" per org by another manager:
  ask call refund when sum $a of call refund(amount: $a) within ${window} > context.cap`;

/** It has no ceiling, so that only the dashboard keeps its tenants apart. */
export function tenantsGuard(options: Partial<GuardOptions> = {}): Guard {
  return createGuard({
    apps: [Shop],
    store: memoryStore(),
    groups: { org: ({ context }) => context.org },
    grants: "refund Shop:Org(?)",
    policy: capOf("24h"),
    tools: { view: "read Shop:Org($org)::Order(1)", refund: "refund Shop:Org($org)::Order(1)" },
    ...options,
  });
}

export function managerOf(org: string, id: string): Viewer {
  return { id, roles: ["manager"], groups: [{ org }], mayGrant: [Shop.read.Org(org), Shop.refund.Org(org)] };
}

/** Gives a way to call as a member of an org, by default on its own data, which says whether the tool ran. */
export function memberOf(guard: Guard, org: string, principal: string) {
  return async (tool: string, args: object = {}) => {
    let ran = false;
    const thread = guard.thread(principal, `at-${org}`, { context: { org, cap: 500 } });
    const run = thread.run(tool, { org, ...args }, () => {
      ran = true;
    });
    await run.catch((error) => {
      if (error.name !== "DeniedError") throw error;
    });
    return ran;
  };
}
