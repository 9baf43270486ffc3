import { readFileSync } from "node:fs";
import { entryAt, locate } from "../files/locate.ts";

/** The text of a file of settings, which is empty if there is none. */
export const textAt = (path: string) =>
  entryAt(locate("/", path))?.isFile() ? readFileSync(path, "utf8") : "";
