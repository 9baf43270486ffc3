import {
  type App,
  any,
  type Checked,
  ConfigError,
  checkOptions,
  defineApp,
  integer,
  oneNeed,
  type Permission,
} from "@ac4a/core";
import { shown } from "../shown.ts";
import { longestMonth, MONTHS } from "./months.ts";
import { type Level, piecesOf } from "./pieces.ts";
import { spanOf } from "./span.ts";
import { Zone } from "./zone.ts";

export interface CalendarOptions {
  /** The IANA zone whose days and hours the grants speak of, such as `"America/Sao_Paulo"`. */
  readonly timeZone: string;
  /** For a second calendar, such as the dates of hotel stays. Default `"Calendar"`. */
  readonly name?: string;
}

const ACTIONS = ["read", "write", "create"] as const;
type Action = (typeof ACTIONS)[number];
type Moment = string | Date | typeof any;

interface Between {
  /**
   * The one need of a range. It is half-open for instants, and a date-only `to` includes that day.
   * A time without an offset is in the calendar's zone, and an absent end is open.
   */
  between<From = undefined, To = undefined>(
    from?: From & Checked<From, Moment>,
    to?: To & Checked<To, Moment>,
  ): Permission[];
}

type Dates = App<Action, ReturnType<typeof dateTree>>;
export type CalendarApp = Dates & { readonly [A in Action]: Between };

/**
 * A calendar of years, months, days and hours in one time zone.
 *
 * @example
 * const Calendar = calendarApp({ timeZone: "America/Sao_Paulo" });
 * const tools = { list_events: ({ from, to }) => Calendar.read.between(from, to) };
 */
export function calendarApp(options: CalendarOptions): CalendarApp {
  const zone = zoneNamed(options?.timeZone);
  checkOptions("calendarApp()", options, ["timeZone", "name"]);
  const description = `Dates and hours in ${zone.name}`;
  const app = defineApp(options.name ?? "Calendar", { description, actions: ACTIONS, resources: dateTree() });
  for (const action of ACTIONS) {
    function between(from: unknown, to: unknown): Permission[] {
      const span = spanOf(zone, from, to);
      // An end that is merely missing makes a need, but nothing that can be granted.
      const missing = (span[0] === -Infinity && from !== any) || (span[1] === Infinity && to !== any);
      const open = missing ? null : any;
      if (span[0] === -Infinity && span[1] === Infinity) return [app[action].Year(open)];
      return oneNeed(piecesOf(app[action] as unknown as Level, span, open));
    }
    Object.assign(app[action], { between });
  }
  return app as CalendarApp;
}

function dateTree() {
  type Above = Parameters<typeof longestMonth>[0];
  const Hour = integer({ min: 0, max: 23, description: "The hour that starts then", examples: ["9..17"] });
  const Day = integer({
    min: 1,
    max: 31,
    maxUnder: ([years, months]) => longestMonth(years?.items as Above, months?.items as Above),
    partitioned: true,
    children: { Hour },
    examples: ["1..15"],
  });
  const Month = integer({
    min: 1,
    max: 12,
    names: MONTHS,
    partitioned: true,
    children: { Day },
    examples: ["June", "6..8"],
  });
  return { Year: integer({ partitioned: true, children: { Month }, examples: [2026] }) };
}

function zoneNamed(name: unknown): Zone {
  const zone = typeof name === "string" && Zone.named(name.trim());
  if (zone) return zone;
  throw new ConfigError(
    `calendarApp(): timeZone must be an IANA zone such as "America/Sao_Paulo", but got ${shown(name)}.`,
  );
}
