import { HttpError, mockApi } from "@ac4a/testing";
import type { Order } from "./tools.ts";

/** Stands in for the shop's API, which refunds whatever it is told to. */
export function shopApi() {
  const orders: Order[] = [
    { id: "A1", org: "acme", customer: "ann", title: "Kettle", total: 40 },
    { id: "A2", org: "acme", customer: "ann", title: "Espresso machine", total: 320 },
    { id: "B1", org: "acme", customer: "bob", title: "Teapot", total: 25 },
    { id: "G1", org: "globex", customer: "gil", title: "Lamp", total: 80 },
  ];
  const refunds: unknown[] = [];
  return mockApi(
    "https://shop.test",
    { orders, refunds },
    {
      "GET /orders": () => orders,
      "GET /orders/:id": ({ id }) => {
        const order = orders.find((each) => each.id === id);
        if (!order) throw new HttpError(404, "There is no such order.");
        return order;
      },
      "POST /refunds": ({ body }) => ({ id: refunds.push(body) }),
    },
  );
}
