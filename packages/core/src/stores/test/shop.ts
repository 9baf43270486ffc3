import {
  createGuard,
  DeniedError,
  decimal,
  defineApp,
  type Guard,
  type GuardOptions,
  type Holder,
  type Store,
  type Thread,
  text,
} from "../../index.ts";

const Shop = defineApp("Shop", {
  actions: ["read", "buy"],
  resources: { Item: text({ children: { Price: decimal() } }) },
});

export function shopGuard(store: Store, options: Partial<GuardOptions> = {}): Guard {
  const tools = { buy: "buy Shop:Item($item)", look: "read Shop:Item($item)", pay: [] };
  const groups: GuardOptions["groups"] = { org: ({ context }) => context.org };
  return createGuard({ apps: [Shop], tools, groups, mode: "skip", ...options, store } as GuardOptions);
}

export const ACME = { org: "acme" };

export function memberOf(guard: Guard, principal: string, thread = "chat"): Thread {
  return guard.thread(principal, thread, { context: ACME });
}

/** Says whether the tool ran. Any error but a refusal is thrown on, and then it must not have run. */
export async function runs(thread: Thread, tool: string, args: object): Promise<boolean> {
  let ran = false;
  try {
    await thread.run(tool, args, () => {
      ran = true;
    });
  } catch (error) {
    if (ran) throw new Error("The tool ran, but its call failed.", { cause: error });
    if (!(error instanceof DeniedError)) throw error;
  }
  return ran;
}

export function buys(guard: Guard, item = "tea", thread = "chat", principal = "ann"): Promise<boolean> {
  return runs(guard.thread(principal, thread), "buy", { item });
}

export async function wholeAudit(guard: Guard, principal: Holder = "ann") {
  let page = await guard.audit(principal, { limit: 10_000 });
  const { entries } = page;
  while (page.next) {
    page = await guard.audit(principal, { limit: 10_000, cursor: page.next });
    entries.push(...page.entries);
  }
  return entries;
}
