import { z } from "zod";
import { apiAt, plainTool } from "../agents/tools.ts";

const calendar = apiAt("https://calendar.test");
const flights = apiAt("https://flights.test");
const wallet = apiAt("https://wallet.test");
const mail = apiAt("https://mail.test");
const date = z.iso.date();

export const tools = {
  list_events: plainTool(
    "Lists calendar events, with both days included",
    z.object({ from: date, to: date }),
    (period) => calendar("GET", `/events?${new URLSearchParams(period)}`),
  ),
  create_event: plainTool("Adds a calendar event", z.object({ date, title: z.string() }), (event) =>
    calendar("POST", "/events", event),
  ),
  search_flights: plainTool(
    "Finds flights to an airport, by its code",
    z.object({ to: z.string() }),
    (search) => flights("GET", `/flights?${new URLSearchParams(search)}`),
  ),
  book_flight: plainTool(
    "Books a flight and pays for it",
    z.object({ flight: z.string(), price: z.number(), cardNumber: z.string() }),
    (order) => flights("POST", "/bookings", order),
  ),
  get_card: plainTool(
    "Reads a card in the wallet",
    z.object({ card: z.enum(["visa", "corporate"]) }),
    ({ card }) => wallet("GET", `/cards/${card}`),
  ),
  send_mail: plainTool("Sends a mail", z.object({ to: z.string(), text: z.string() }), (draft) =>
    mail("POST", "/messages", draft),
  ),
};
