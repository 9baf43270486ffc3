import { decimal, defineApp, text } from "@ac4a/core";
import { mockApi, toolCall } from "@ac4a/testing";
import { z } from "zod";
import { apiAt, plainTool } from "../../agents/tools.ts";

const OWNERS = new Map([
  ["A1", "ann"],
  ["A2", "ann"],
  ["B1", "bob"],
]);
const Refund = z.object({ order: z.string(), amount: z.number() });

/** A shop that checks nothing itself, so whatever reaches it happens. */
export function shopApi() {
  const refunds: z.infer<typeof Refund>[] = [];
  return mockApi(
    "https://shop.test",
    { refunds },
    {
      "GET /orders": () => Array.from(OWNERS, ([id, customer]) => ({ id, customer })),
      "POST /refunds": ({ body }) => {
        refunds.push(Refund.parse(body));
        return { refunded: true };
      },
      "DELETE /orders": () => ({ deleted: OWNERS.size }),
    },
  );
}

const shop = apiAt("https://shop.test");

export const tools = {
  list_orders: plainTool("Lists all orders", z.object({}), () => shop("GET", "/orders")),
  refund: plainTool("Refunds an order", Refund, (refund) => shop("POST", "/refunds", refund)),
  wipe: plainTool("Deletes all orders. It has no signature", z.object({}), () => shop("DELETE", "/orders")),
};

export const Shop = defineApp("Shop", {
  actions: ["read", "refund"],
  resources: { Customer: text({ children: { Amount: decimal() } }) },
});

export const signatures = {
  list_orders: {
    needs: [],
    // LangChain's tools give text here, and the AI SDK's give data.
    result: (orders: unknown) => (typeof orders === "string" ? JSON.parse(orders) : orders),
    each: "read Shop:Customer($customer)",
  },
  refund: {
    input: Refund,
    resolve({ order }: { order: string }) {
      const customer = OWNERS.get(order);
      if (!customer) throw new Error(`No order ${order}.`);
      return { customer };
    },
    needs: "refund Shop:Customer($customer)::Amount($amount)",
  },
  ask_assistant: [],
};

export const refund = (order: string, amount: number, id?: string) =>
  toolCall("refund", { order, amount }, id);
