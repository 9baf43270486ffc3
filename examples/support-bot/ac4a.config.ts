import { readFileSync } from "node:fs";
import { type Caller, defineApp, memoryStore, signature, text } from "@ac4a/core";
import { findOrder, tools } from "./tools.ts";

const Shop = defineApp("Shop", {
  actions: ["read", "refund"],
  resources: { Org: text({ children: { Customer: text({ children: { Order: text() } }) } }) },
});

/** The role comes from the server's session, so a change of role binds the next call. */
function grants({ principal, context }: Caller) {
  if (context.role === "staff") return ["read Shop:Org(?)", "refund Shop:Org(?)"];
  if (context.role !== "customer") return [];
  return [Shop.read.Org(context.org).Customer(principal), Shop.refund.Org(context.org).Customer(principal)];
}

/** Whatever anyone grants or approves, a chat stays inside its organisation. */
function ceiling({ context }: Caller) {
  return typeof context.org === "string" ? [Shop.read.Org(context.org), Shop.refund.Org(context.org)] : [];
}

/** Whose order it is comes from the shop, never from the model. */
const resolve = async ({ orderId }: { orderId: string }) => ({ order: await findOrder(orderId) });

// There is no `askable`, so whoever is chatting can approve nothing.
export default {
  apps: [Shop],
  store: memoryStore(),
  policy: readFileSync(new URL("policy.ac4a", import.meta.url), "utf8"),
  groups: { org: ({ context }: Caller) => context.org },
  ceiling,
  grants,
  tools: {
    list_orders: { needs: [], each: "read Shop:Org($org)::Customer($customer)::Order($id)" },
    get_order: signature({
      input: tools.get_order.inputSchema,
      resolve,
      needs: "read Shop:Org($order.org)::Customer($order.customer)::Order($order.id)",
    }),
    refund: signature({
      input: tools.refund.inputSchema,
      resolve,
      needs: "refund Shop:Org($order.org)::Customer($order.customer)::Order($order.id)",
      show: ({ amount, order }) => `Refund $${amount} of $${order.total} for ${order.title}`,
    }),
  },
};
