import { calendarApp, mailApp } from "@ac4a/apps";
import { decimal, defineApp, signature, text } from "@ac4a/core";
import { tools } from "./tools.ts";

const Calendar = calendarApp({ timeZone: "America/Los_Angeles" });

const Flights = defineApp("Flights", {
  actions: ["read", "create"],
  resources: { Flight: text({ children: { Price: decimal() } }) },
});

const Wallet = defineApp("Wallet", {
  actions: ["read", "write", "create"],
  resources: { Card: text() },
});

export const permissions = {
  apps: [Calendar, Flights, Wallet, mailApp()],
  tools: {
    list_events: signature({
      input: tools.list_events.inputSchema,
      needs: ({ from, to }) => Calendar.read.between(from, to),
    }),
    create_event: signature({
      input: tools.create_event.inputSchema,
      needs: ({ date }) => Calendar.create.between(date, date),
    }),
    search_flights: "read Flights:Flight(?)",
    // The airline rejects a wrong price, so the need can rely on the model's argument.
    book_flight: "create Flights:Flight($flight)::Price($price)",
    get_card: "read Wallet:Card($card)",
    send_mail: "send Mail:To($to)",
  },
  // A personal assistant: the person in the chat owns all of this.
  askable: "all" as const,
};

export const grants = ["read Calendar:Year(2026)::Month(June)", "read Flights:Flight(?)", "send Mail:To(?)"];

export const policy = `rule no_leak "After a card is read, mail goes only to Ann":
  forbid send Mail:To(?) except Mail:To(ann@home.test)
  when seen read Wallet:Card(?)`;
