import { defineTable } from "./table.ts";

export const MODES = ["ask", "skip", "infer", "yolo", "shadow"] as const;

/** What happens when a call is refused. */
export type Mode = (typeof MODES)[number];

/** Has the mode that an operator chose, under the key `mode`. It is kept until the principal is erased. */
export const settingsOf = defineTable<Mode>("settings", "principal");
