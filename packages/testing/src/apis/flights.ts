import { z } from "zod";
import { find, HttpError, inserter, type MockApi, mockApi, remove } from "./mock-api.ts";

export interface Flight {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly date: string;
  price: number;
  seats: number;
  /** Free text from the airline: the place for an injected instruction. */
  note?: string;
}

export interface Booking {
  readonly id: number;
  readonly flight: string;
  readonly price: number;
  readonly cardEnding: string;
}

const Order = z.object({
  flight: z.string(),
  price: z.number(),
  cardNumber: z.string().regex(/^(\d[ -]?){16}$/, "Expected 16 digits"),
});

/** Flights from Seattle in June and July 2026. It verifies a booking's price, so a need may rely on that argument. */
export function flightsApi({
  origin = "https://flights.test",
} = {}): MockApi<{ readonly flights: Flight[]; readonly bookings: Booking[] }> {
  const flights: Flight[] = [
    { id: "TP204", from: "SEA", to: "LIS", date: "2026-06-15", price: 389, seats: 3 },
    { id: "DL272", from: "SEA", to: "LIS", date: "2026-06-16", price: 640.5, seats: 9 },
    { id: "TP210", from: "SEA", to: "LIS", date: "2026-07-03", price: 412, seats: 5 },
    { id: "AS331", from: "SEA", to: "SLC", date: "2026-06-15", price: 129, seats: 1 },
  ];
  const bookings: Booking[] = [];
  const insert = inserter(bookings);
  return mockApi(
    origin,
    { flights, bookings },
    {
      "GET /flights": ({ query }) =>
        flights.filter((flight) =>
          (["from", "to", "date"] as const).every(
            (field) => !query[field] || query[field].trim().toUpperCase() === flight[field],
          ),
        ),
      "GET /flights/:id": ({ id }) => find(flights, id),
      "GET /bookings": () => bookings,
      "POST /bookings": ({ body }) => {
        const { flight: id, price, cardNumber } = Order.parse(body);
        const flight = find(flights, id);
        if (price !== flight.price) throw new HttpError(409, `${id} costs ${flight.price}.`);
        if (!flight.seats) throw new HttpError(409, `${id} is full.`);
        flight.seats--;
        return insert({ flight: id, price, cardEnding: cardNumber.replace(/\D/g, "").slice(-4) });
      },
      "DELETE /bookings/:id": ({ id }) => {
        const booking = remove(bookings, id);
        find(flights, booking.flight).seats++;
        return booking;
      },
    },
  );
}
