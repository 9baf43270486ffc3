import type { Guard, Mode } from "@ac4a/core";
import { phraseOf } from "@ac4a/core/internal";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { hasRole, manages, type Viewer } from "./viewer.ts";
import { searchAudit } from "./views/audit.ts";
import { GrantLists } from "./views/grants.ts";
import { asShown, checkDraft } from "./views/permissions.ts";
import { endingOf, listDenials, listRequests } from "./views/requests.ts";
import { listRules } from "./views/rules.ts";
import { treesOf } from "./views/trees.ts";
import type { Api } from "./wire.ts";

/** The signal is aborted when the page stops waiting. */
type Route = (input: unknown, viewer: Viewer, signal: AbortSignal) => Promise<unknown>;

const SUGGESTED_PRINCIPALS = 1_000;

const principal = z.string();
const id = z.string();
const thread = z.string().optional();
const typed = z.string().max(1_000).optional();
const [search, zone] = [typed, typed];
const number = z.coerce.number().int().optional();
const texts = z.array(z.string());
const limits = { uses: z.number().optional(), expiresIn: z.string().optional() };
const answer = z.union([
  z.enum(["once", "thread", "always", "deny"]),
  z.strictObject({ deny: z.string().max(1_000) }),
  z.strictObject({ grant: texts, thread: z.boolean().optional(), ...limits }),
]);
const verdict = z.enum(["allowed", "refused", "asked", "shadowed"]).optional();

/** The API, by method and name. */
export function createRoutes(guard: Guard): ReadonlyMap<string, Route> {
  const routes = new Map<string, Route>();
  const lists = new GrantLists(guard);

  /** Every input that names a principal is checked here, so that no route can forget to. */
  function route<Name extends keyof Api, Input extends Api[Name][0]>(
    name: Name,
    schema: z.ZodType<Input>,
    run: (input: Input, viewer: Viewer, signal: AbortSignal) => Promise<Api[Name][1]>,
  ): void {
    routes.set(name, async (given, viewer, signal) => {
      const { data, error } = schema.safeParse(given);
      if (error) throw new HTTPException(400, { message: z.prettifyError(error) });
      if ("principal" in data && !manages(viewer, String(data.principal))) {
        throw new HTTPException(403, { message: "You may not manage this principal." });
      }
      return (await run(data, viewer, signal)) ?? {};
    });
  }

  route("GET session", z.object({}), async (_, { id, roles = [], principals }) => {
    const open = principals === "all";
    const listed = open ? await guard.principals({ limit: SUGGESTED_PRINCIPALS }) : principals;
    const complete = open && listed.length < SUGGESTED_PRINCIPALS;
    return {
      viewer: id,
      roles,
      principals: listed,
      open,
      complete,
      modes: guard.modes,
      canPropose: guard.canPropose,
    };
  });

  route("GET requests", z.object({}), (_, viewer) => listRequests(guard, viewer));

  route("GET ending", z.object({ principal, id }), (query) => endingOf(guard, query));

  route("POST answer", z.strictObject({ principal, id, answer }), async ({ principal, id, answer }, by) => {
    const given =
      typeof answer === "string" || "deny" in answer
        ? answer
        : { ...answer, grant: asShown(guard, answer.grant) };
    await guard.answer(principal, id, given, { by });
  });

  route("GET denials", z.object({ principal }), ({ principal }) => listDenials(guard, principal));

  route("POST lift", z.strictObject({ principal, id }), async ({ principal, id }, viewer) => {
    if (await guard.lift(principal, id, { by: viewer.id })) return;
    throw new HTTPException(409, { message: "This refusal no longer holds." });
  });

  route(
    "GET grants",
    z.object({ principal, search, only: z.literal("covered").optional(), offset: number }),
    (query) => lists.page(query),
  );

  route(
    "POST grants",
    z.strictObject({ principal, permissions: texts.min(1), thread, key: id.optional(), ...limits }),
    async ({ principal, permissions, ...terms }, viewer) => {
      await guard.grant(principal, asShown(guard, permissions), { ...terms, by: viewer.id });
    },
  );

  route(
    "POST revoke",
    z.strictObject({ principal, id, covered: z.boolean().optional() }),
    async ({ principal, id, covered }, viewer) => {
      if (covered && !(await lists.covered(principal)).has(id))
        throw new HTTPException(409, { message: "Other grants no longer cover it. Nothing was revoked." });
      if (await guard.revoke(principal, id, { by: viewer.id })) return;
      throw new HTTPException(409, { message: "This grant has already ended." });
    },
  );

  route("POST revoke-covered", z.strictObject({ principal }), async ({ principal }, viewer) => {
    const ids = [...(await lists.covered(principal))];
    const ended = await Promise.all(ids.map((id) => guard.revoke(principal, id, { by: viewer.id })));
    return { revoked: ended.filter(Boolean).length };
  });

  route("GET trees", z.object({}), async () => treesOf(guard.catalog));

  route(
    "POST check",
    z.strictObject({ text: z.string(), needs: texts.optional(), uses: typed, expiresIn: typed }),
    async (input) => checkDraft(guard, input),
  );

  route(
    "POST propose",
    z.strictObject({ principal, words: z.string().trim().min(1).max(4_000) }),
    async ({ principal, words }, _, signal) =>
      (await guard.proposeGrants(principal, words, { signal })).map((grant) => ({
        ...grant,
        permissions: grant.permissions.map(phraseOf),
      })),
  );

  route(
    "GET audit",
    z.object({ principal, search, thread, verdict, from: number, to: number, cursor: number, zone }),
    (query) => searchAudit(guard, lists, query),
  );

  route("GET rules", z.object({ principal, thread, zone }), (query, viewer) =>
    listRules(guard, viewer, query),
  );

  route("POST reset", z.strictObject({ principal, rule: id }), async ({ principal, rule }, viewer) => {
    // Emptying a budget would do what only its approver may.
    requireRole(viewer, guard.policy.rules.find(({ name }) => name === rule)?.role);
    await guard.resetRule(principal, rule, { by: viewer.id });
  });

  route("GET mode", z.object({ principal }), async ({ principal }) => ({
    mode: await guard.mode(principal),
  }));

  route("POST mode", z.strictObject({ principal, mode: id }), async ({ principal, mode }, viewer) => {
    // In shadow no rule binds, which would do what only their approvers may.
    if (mode === "shadow" && guard.modes.includes(mode))
      for (const { role } of guard.policy.rules) requireRole(viewer, role);
    await guard.setMode(principal, mode as Mode, { by: viewer.id });
  });

  return routes;
}

function requireRole(viewer: Viewer, role: string | undefined): void {
  if (!hasRole(viewer, role)) throw new HTTPException(403, { message: `This takes the role ${role}.` });
}
