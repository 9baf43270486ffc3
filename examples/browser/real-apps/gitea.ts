// A mapping for the issue tracker of Gitea 1.25, which renders its pages on the server.
import type { Site } from "@ac4a/browser";
import { defineApp, integer, text } from "@ac4a/core";

export const Forge = defineApp("Forge", {
  actions: ["read", "open", "comment", "close", "delete"],
  resources: { Repo: text({ children: { Issue: integer() } }) },
});

/** For the repositories of one owner. */
export function giteaSite(origin: string, owner: string): Site {
  const issues = `${origin}/${owner}/:repo/issues`;
  const on = (action: string) => `${action} Forge:Repo($repo)::Issue($number)`;
  const link = { selector: ".issue-title", attribute: "href" };
  const row = {
    region: "#issue-list",
    selector: ".flex-item",
    values: { repo: { ...link, match: `^/${owner}/([^/]+)/issues/` }, number: { ...link, match: "\\d+$" } },
    see: on("read"),
  };
  // What Gitea draws in a list's place when it is empty, and after its last row.
  const rest = { region: "#issue-list", selector: ":not(.flex-item)", see: [] };
  return {
    name: "Gitea",
    routes: {
      [`GET ${origin}/assets/*`]: [],
      [`GET ${origin}/avatars/:hash`]: [],
      // Notifications, and the titles of issues whose stopwatch runs. Leave it out where people use those.
      [`GET ${origin}/user/events`]: [],
      [`POST ${origin}/-/fetch-redirect`]: [],
      [`GET ${issues}`]: [],
      [`GET ${issues}/new`]: [],
      [`POST ${issues}/new`]: "open Forge:Repo($repo)",
      [`GET ${issues}/:number`]: on("read"),
      [`GET ${issues}/:number/content-history/overview`]: on("read"),
      [`POST ${issues}/:number/delete`]: on("delete"),
      // One form both comments and closes.
      [`POST ${issues}/:number/comments`]: ({ repo, number, body, query }) => {
        const has = (field: string) => Boolean(body[field] || query[field]);
        const actions = [
          ...(has("status") ? ["close" as const] : []),
          ...(has("content") || !has("status") ? ["comment" as const] : []),
        ];
        return actions.map((action) => Forge[action].Repo(String(repo)).Issue(Number(number)));
      },
    },
    pages: {
      [issues]: { elements: [row, rest] },
      [`${issues}/:number`]: {
        elements: [
          { selector: "#status-button", use: on("close") },
          { selector: "#comment-button", use: on("comment") },
          { selector: "[data-modal='#sidebar-delete-issue'], #sidebar-delete-issue .ok", use: on("delete") },
        ],
      },
    },
  };
}
