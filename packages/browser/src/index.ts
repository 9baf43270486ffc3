export { type BrowserOptions, type GuardedBrowser, guardBrowser } from "./guard-browser.ts";
export type { LaunchOptions } from "./launch.ts";
export { mcpServer, mcpTransport } from "./mcp/server.ts";
export { type CheckOptions, checkSite, type SiteReport } from "./site/check.ts";
export { type RecordOptions, recordSite } from "./site/record.ts";
export type { Site } from "./site/schema.ts";
export { type SuggestOptions, suggestSite } from "./site/suggest.ts";
export { SignedOutError, StaleMappingError } from "./withheld.ts";
