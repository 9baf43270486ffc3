import { defineTable } from "./table.ts";

/** One row, under "", in a thread that has ended. It is kept for good if the thread had a history to shed. */
export const endedOf = defineTable<{ readonly hadHistory: boolean }>("ended", "thread");
