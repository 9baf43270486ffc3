import { expect, test } from "vitest";
import { createGuard, DeniedError, decimal, defineApp, memoryStore, text } from "../index.ts";

const Flights = defineApp("Flights", {
  actions: ["read", "create"],
  resources: { Flight: text({ children: { Price: decimal() } }) },
});

test("a refused call runs once it is approved, and only once", async () => {
  const guard = createGuard({
    apps: [Flights],
    store: memoryStore(),
    tools: { book: "create Flights:Flight($flight)::Price($price)" },
  });
  const booked: string[] = [];
  const book = (flight: string) =>
    guard.thread("ann", "trip").run("book", { flight, price: 399 }, () => booked.push(flight));

  await expect(book("DL1")).rejects.toThrow(DeniedError);
  expect(booked).toEqual([]);
  const [request] = await guard.requests("ann");
  expect(request?.missing).toEqual(["create Flights:Flight(DL1)::Price(399)"]);
  await guard.answer("ann", request?.id ?? "", "once");
  await book("DL1");
  await expect(book("DL1")).rejects.toThrow(DeniedError);

  await guard.grant("ann", "create Flights:Flight(?)::Price(..400)", { uses: 1 });
  await Promise.allSettled([book("DL2"), book("DL3")]);
  expect(booked).toEqual(["DL1", "DL2"]);
  expect(await guard.grants("ann")).toEqual([]);
  await guard.close();
});
