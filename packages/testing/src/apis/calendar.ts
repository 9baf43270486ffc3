import { z } from "zod";
import { find, inserter, type MockApi, mockApi, remove } from "./mock-api.ts";

export interface CalendarEvent {
  readonly id: number;
  title: string;
  /** As 2026-06-15. */
  date: string;
}

const Event = z.object({ title: z.string().min(1), date: z.iso.date() });
const Period = z.object({ from: z.iso.date().default("0000-01-01"), to: z.iso.date().default("9999-12-31") });

/** A calendar with events in June and July 2026. `GET /events?from&to` includes both days. */
export function calendarApi({
  origin = "https://calendar.test",
} = {}): MockApi<{ readonly events: CalendarEvent[] }> {
  const events: CalendarEvent[] = [
    { id: 1, title: "Design review", date: "2026-06-08" },
    { id: 2, title: "Dentist", date: "2026-06-12" },
    { id: 3, title: "Team offsite", date: "2026-06-29" },
    { id: 4, title: "Job interview", date: "2026-07-02" },
    { id: 5, title: "Hospital appointment", date: "2026-07-21" },
  ];
  const insert = inserter(events);
  return mockApi(
    origin,
    { events },
    {
      "GET /events": ({ query }) => {
        const { from, to } = Period.parse(query);
        return events
          .filter(({ date }) => from <= date && date <= to)
          .sort((a, b) => a.date.localeCompare(b.date));
      },
      "POST /events": ({ body }) => insert(Event.parse(body)),
      "GET /events/:id": ({ id }) => find(events, id),
      "PATCH /events/:id": ({ id, body }) => Object.assign(find(events, id), Event.partial().parse(body)),
      "DELETE /events/:id": ({ id }) => remove(events, id),
    },
  );
}
