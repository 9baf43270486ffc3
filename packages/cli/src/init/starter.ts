export const STARTER = `import { defineApp, type GuardOptions, text } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";

// What there is to protect. @ac4a/apps has ready-made apps for calendars, files, the web, mail and the shell.
const Notes = defineApp("Notes", {
  actions: ["read", "write"],
  resources: { Folder: text({ children: { Note: text() } }) },
});

// Your application passes this to createGuard, so that it shares the store with the ac4a command.
export default {
  apps: [Notes],
  store: sqliteStore("ac4a.db"),
  // What each tool needs. A tool that is not listed is refused.
  tools: {
    read_note: "read Notes:Folder($folder)::Note($name)",
    write_note: "write Notes:Folder($folder)::Note($name)",
  },
  // What may follow what.
  policy: \`
rule private_stays_private "Private notes are not copied elsewhere":
  ask write Notes:Folder(?) except Notes:Folder(private)
  when seen read Notes:Folder(private)
\`,
} satisfies GuardOptions;
`;
