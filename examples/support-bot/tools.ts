import { z } from "zod";
import { apiAt, plainTool } from "../agents/tools.ts";

export interface Order {
  readonly id: string;
  readonly org: string;
  readonly customer: string;
  readonly title: string;
  readonly total: number;
}

const shop = apiAt("https://shop.test");
const orderId = z.string().regex(/^[A-Z]\d+$/);

export const findOrder = (id: string) => shop("GET", `/orders/${id}`) as Promise<Order>;

export const tools = {
  list_orders: plainTool("Lists orders.", z.object({}), () => shop("GET", "/orders")),
  get_order: plainTool("Gives one order.", z.object({ orderId }), (args) => findOrder(args.orderId)),
  refund: plainTool(
    "Refunds an amount, in dollars, on an order.",
    z.object({ orderId, amount: z.number().positive() }),
    (args) => shop("POST", "/refunds", args),
  ),
};
