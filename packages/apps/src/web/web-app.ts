import { type App, defineApp, type Leaf, type NodeSpec, segments } from "@ac4a/core";
import { urlSyntax } from "./url.ts";

export type WebApp = App<"read" | "write", { Url: NodeSpec<string, Leaf> }>;

/**
 * http and https URLs, parsed as `fetch` parses them.
 *
 * @example
 * createGuard({ apps: [webApp()], store, tools: { fetch_page: "read Web:Url($url)" } });
 */
export function webApp(): WebApp {
  const Url = segments({
    syntax: urlSyntax,
    description: "A site or a path on it, with all that is below",
    examples: ["https://example.com", "https://*.example.com/docs"],
  });
  return defineApp("Web", { description: "The web", actions: ["read", "write"], resources: { Url } });
}
