import type { Guard, PendingRequest } from "@ac4a/core";
import { describeRule } from "@ac4a/core/policy";
import { hasRole, manages, type Viewer } from "../viewer.ts";
import type { Api, RequestView } from "../wire.ts";
import { storedPhrase } from "./permissions.ts";

const SHOWN = 50;
/** After those come so many of each other principal's, so that one agent's flood hides nobody else's request. */
const SHOWN_EACH = 3;
/** Up to this many principals are asked for one by one, so that a viewer's cost does not grow with others' requests. */
const FEW = 10;

/** The oldest come first, so that a new request never moves the one that someone is about to answer. */
export async function listRequests(guard: Guard, viewer: Viewer): Promise<Api["GET requests"][1]> {
  const { principals } = viewer;
  const found =
    principals === "all" || principals.length > FEW
      ? (await guard.allRequests()).filter(({ principal }) => manages(viewer, principal))
      : (await Promise.all([...new Set(principals)].map((principal) => guard.requests(principal)))).flat();
  found.sort((a, b) => a.createdAt - b.createdAt);
  const byPrincipal = [...Map.groupBy(found, ({ principal }) => principal).values()];
  const firsts = new Set(byPrincipal.flatMap((each) => each.slice(0, SHOWN_EACH)));
  const oldest = found.filter((request, at) => at < SHOWN || firsts.has(request)).slice(0, 2 * SHOWN);
  const requests = oldest.map((request) => viewOf(guard, viewer, request));
  return { requests, total: found.length, now: guard.now() };
}

function viewOf(guard: Guard, viewer: Viewer, { needs: _, roles, ...request }: PendingRequest): RequestView {
  return {
    ...request,
    missing: request.missing.map((text) => storedPhrase(guard, text)),
    offer: request.offer.map((text) => storedPhrase(guard, text)),
    rules: request.rules.map((name) => ruleOf(guard, name)),
    lacking: roles.filter((role) => !hasRole(viewer, role)),
  };
}

function ruleOf(guard: Guard, name: string): RequestView["rules"][number] {
  const rule = guard.policy.rules.find((each) => each.name === name);
  if (!rule) return { name, english: "This rule is no longer in the policy." };
  return { name, description: rule.description, english: describeRule(rule) };
}
