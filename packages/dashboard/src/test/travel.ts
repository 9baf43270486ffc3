import { calendarApp, mailApp } from "@ac4a/apps";
import {
  createGuard,
  decimal,
  defineApp,
  type Guard,
  type GuardOptions,
  memoryStore,
  text,
} from "@ac4a/core";

const Calendar = calendarApp({ timeZone: "UTC" });
const Flights = defineApp("Flights", {
  actions: ["read", "create"],
  resources: { Flight: text({ children: { Price: decimal() } }) },
});
const Wallet = defineApp("Wallet", { actions: ["read"], resources: { Card: text() } });

const POLICY = `
rule no_leak "After a card is read, mail stays at home":
  forbid send Mail:To(?) except Mail:To(*@home.test)
  when seen read Wallet:Card(?)

rule daily_cap "At most $1,000 of flights a day" per principal by manager:
  ask call book_flight when sum $x of call book_flight(price: $x) within 24h > 1000
`;

/** A travel assistant's guard. Every request goes to an operator. */
export function travelGuard(options: Partial<GuardOptions> = {}): Guard {
  return createGuard({
    apps: [Calendar, Flights, Wallet, mailApp()],
    store: memoryStore(),
    policy: POLICY,
    tools: {
      list_events: ({ from, to }) => Calendar.read.between(from, to),
      book_flight: "create Flights:Flight($flight)::Price($price)",
      get_card: "read Wallet:Card($card)",
      send_mail: "send Mail:To($to)",
    },
    ...options,
  });
}

/** Makes a call, and says whether its tool ran. */
export async function ran(guard: Guard, tool: string, args: object, principal = "ann", thread = "trip-1") {
  let effect = false;
  const run = guard.thread(principal, thread).run(tool, args, () => {
    effect = true;
  });
  await run.catch((error) => {
    if (error.name !== "DeniedError") throw error;
  });
  return effect;
}
