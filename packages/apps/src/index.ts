export { type CalendarApp, type CalendarOptions, calendarApp } from "./calendar/calendar-app.ts";
export { type CodingProject, type CodingProjectOptions, codingProject } from "./coding/coding-project.ts";
export { type FilesApp, type FilesOptions, filesApp } from "./files/files-app.ts";
export { type MailApp, mailAddress, mailApp } from "./mail/mail-app.ts";
export type { Profile } from "./shell/profile.ts";
export { type ShellApp, type ShellOptions, shellApp } from "./shell/shell-app.ts";
export { type WebApp, type WebOptions, webApp } from "./web/web-app.ts";
