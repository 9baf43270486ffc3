import { createRequire } from "node:module";

/** What the gateway calls itself, to clients and to servers. */
export const IDENTITY: { name: string; version: string } = {
  name: "ac4a",
  version: createRequire(import.meta.url)("../package.json").version,
};
