// One server process. It takes the store's address and the guard's options, and does what its parent sends.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep, setImmediate as yieldTurn } from "node:timers/promises";
import { StoreError } from "../../index.ts";
import { openStore } from "./open-store.ts";
import { buys, memberOf, runs, shopGuard } from "./shop.ts";

const [address = "", options = "{}"] = process.argv.slice(2);
const guard = shopGuard(openStore(address), JSON.parse(options));
const ownThread = `chat-${process.pid}`;

const tasks = {
  grant: (permission: string) => guard.grant("ann", permission),
  buy: (item: string) => buys(guard, item),

  async answerFirst() {
    const [request] = await guard.allRequests();
    await guard.answer("ann", request?.id ?? "", "once");
  },

  /** Never yields to the event loop unless the store does, which is the worst for the others. */
  async buyUntilRefused() {
    let count = 0;
    while (await buys(guard, "tea", ownThread)) count++;
    return count;
  },

  /** Spends a group's uses and its budget until both are gone, and logs each tool that ran. */
  async spendShared(log: string, member: string) {
    const thread = memberOf(guard, member, ownThread);
    for (let tools = ["buy", "pay"]; tools.length; ) {
      for (const tool of tools) {
        if (await runs(thread, tool, { item: "tea", amount: 3 })) appendFileSync(log, `${tool}\n`);
        else tools = tools.filter((each) => each !== tool);
      }
    }
    return "refused";
  },

  payAtOnce: (amounts: number[]) =>
    Promise.all(
      amounts.map((amount, at) => runs(guard.thread("ann", `${ownThread}-${at}`), "pay", { amount })),
    ),

  /** Grants, revokes and buys until it is killed, and logs each thing as soon as it is sure of it. */
  async churn(log: string, name: string): Promise<never> {
    const note = (what: string, item: string) => appendFileSync(log, `${what} ${item}\n`);
    for (let round = 0; ; round++) {
      const item = `${name}-${round}`;
      try {
        const { id } = await guard.grant("ann", `buy Shop:Item(${item})`);
        if (round % 4) {
          await guard.revoke("ann", id);
          note("revoked", item);
          if (await buys(guard, item, ownThread)) note("bought", item);
        } else note("granted", item);
        if (await buys(guard, "tea", ownThread)) note("bought", "tea");
        note("alive", name);
        await yieldTurn();
      } catch (error) {
        if (!(error instanceof StoreError)) throw error;
        await sleep(20);
      }
    }
  },
};

export type Tasks = typeof tasks;

process.on("message", ([task, ...args]: [keyof Tasks, ...unknown[]]) => {
  Reflect.apply(tasks[task], tasks, args).then(
    (result: unknown) => process.send?.({ result }),
    (error: Error) => process.send?.({ error: `${error.name}: ${error.message}` }),
  );
});
process.on("disconnect", () => process.exit());
process.send?.({});
