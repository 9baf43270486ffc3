export { type BrowserOptions, type GuardedBrowser, guardBrowser } from "./guard-browser.ts";
export type { LaunchOptions } from "./launch.ts";
export { mcpServer, mcpTransport } from "./mcp/server.ts";
export { StaleMappingError } from "./observer.ts";
export { type CheckOptions, checkSite, type SiteReport } from "./site/check.ts";
export type { Site } from "./site/schema.ts";
export { type SuggestOptions, suggestSite } from "./site/suggest.ts";
