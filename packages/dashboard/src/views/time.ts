import { HTTPException } from "hono/http-exception";

/** Prints times as the viewer's own clock shows them. */
export function timePrinter(timeZone = "UTC"): (time: number) => string {
  try {
    const format = new Intl.DateTimeFormat("en", {
      dateStyle: "medium",
      timeStyle: "short",
      hourCycle: "h23",
      timeZone,
    });
    return (time) => (Number.isNaN(new Date(time).getTime()) ? "the far future" : format.format(time));
  } catch (cause) {
    throw new HTTPException(400, { message: "The server does not know your time zone.", cause });
  }
}
