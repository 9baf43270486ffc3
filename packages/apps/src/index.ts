export { type CalendarApp, type CalendarOptions, calendarApp } from "./calendar/calendar-app.ts";
