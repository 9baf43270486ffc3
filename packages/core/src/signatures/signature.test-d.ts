import { expectTypeOf, test } from "vitest";
import { z } from "zod";
import { Shop } from "../guard/test/shop.ts";
import { createGuard, memoryStore, signature } from "../index.ts";

const input = z.object({ order: z.string(), amount: z.number(), rush: z.boolean().optional() });

test("a signature's functions are typed by its own input and resolve", () => {
  const guard = createGuard({
    apps: [Shop],
    store: memoryStore(),
    tools: {
      untyped: (args) => {
        expectTypeOf(args.order).toBeUnknown();
        return Shop.read.Order(args.order);
      },
      typed: {
        input,
        needs: (args) => {
          expectTypeOf(args.amount).toBeNumber();
          // @ts-expect-error: a boolean is no order
          return Shop.read.Order(args.rush);
        },
      },
      resolved: signature({
        input,
        resolve: async ({ order }) => ({ order: { id: order } }),
        needs: ({ order, amount }) => Shop.refund.Order(order.id).Amount(amount),
        // @ts-expect-error: the look-up gives no title
        show: ({ order }) => order.title,
      }),
      // @ts-expect-error: a signature gives permissions, not a verdict
      verdict: () => true,
    },
  });
  expectTypeOf(guard.thread("ann", "chat").run<number>).returns.resolves.toBeNumber();
});
