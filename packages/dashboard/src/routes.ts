import type { Guard, Mode } from "@ac4a/core";
import { holderFrom, phraseOf } from "@ac4a/core/internal";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { againstApproving, againstGranting, againstMode, againstReset, refuseIf } from "./authority.ts";
import { RequestGate } from "./request-gate.ts";
import { manages, type Viewer } from "./viewer.ts";
import { searchAudit } from "./views/audit.ts";
import { endDoubts, listDoubts } from "./views/doubts.ts";
import { GrantLists } from "./views/grants.ts";
import { asShown, checkDraft } from "./views/permissions.ts";
import { endingOf, listDenials, listRequests, obstaclesOf } from "./views/requests.ts";
import { listRules } from "./views/rules.ts";
import { sessionOf } from "./views/session.ts";
import { treesOf } from "./views/trees.ts";
import type { Api, OfHolder } from "./wire.ts";

/** The signal is aborted when the page stops waiting. */
type Route = (input: unknown, viewer: Viewer, signal: AbortSignal) => Promise<unknown>;

/** These are about one request, which its group may make the viewer's. `RequestGate` checks them. */
const GATED: readonly (keyof Api)[] = ["GET ending", "POST answer"];

const principal = z.string();
const kind = z.string().min(1).optional();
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
  const gate = new RequestGate(guard);

  /** Every input that names a principal or a group is checked here, so that no route can forget to. */
  function route<Name extends keyof Api, Input extends Api[Name][0]>(
    name: Name,
    schema: z.ZodType<Input>,
    run: (input: Input, viewer: Viewer, signal: AbortSignal) => Promise<Api[Name][1]>,
  ): void {
    routes.set(name, async (given, viewer, signal) => {
      const { data, error } = schema.safeParse(given);
      if (error) throw new HTTPException(400, { message: z.prettifyError(error) });
      const { principal, kind } = data as Partial<OfHolder>;
      if (principal !== undefined && !GATED.includes(name) && !manages(viewer, holderFrom(principal, kind)))
        refuseIf(`You may not manage this ${kind ? "group" : "principal"}.`);
      return (await run(data, viewer, signal)) ?? {};
    });
  }

  route("GET session", z.object({}), (_, viewer) => sessionOf(guard, viewer));

  route("GET requests", z.object({}), async (_, viewer) => {
    const list = await listRequests(guard, viewer);
    gate.note(list.requests);
    return list;
  });

  route("GET ending", z.object({ principal, id }), async (query, viewer) =>
    (await gate.open(viewer, query.principal, query.id)) ? { word: "waiting" } : endingOf(guard, query),
  );

  route("POST answer", z.strictObject({ principal, id, answer }), async ({ principal, id, answer }, by) => {
    const request = await gate.open(by, principal, id);
    // The guard says more of how it ended, but must not be handed an answer that was held to no bound.
    if (!request && (by.groups || by.mayGrant !== undefined))
      throw new HTTPException(409, { message: "This request is no longer waiting." });
    const given =
      typeof answer === "string" || "deny" in answer
        ? answer
        : { ...answer, grant: asShown(guard, answer.grant) };
    if (request && typeof given === "string" && given !== "deny")
      refuseIf(obstaclesOf(guard, by, request)[given]);
    if (request && typeof given === "object" && "grant" in given)
      refuseIf(againstApproving(guard, by, request, given.grant, !given.thread));
    await guard.answer(principal, id, given, { by });
  });

  route("GET denials", z.object({ principal }), ({ principal }) => listDenials(guard, principal));

  route("POST lift", z.strictObject({ principal, id }), async ({ principal, id }, viewer) => {
    if (await guard.lift(principal, id, { by: viewer.id })) return;
    throw new HTTPException(409, { message: "This refusal no longer holds." });
  });

  route(
    "GET grants",
    z.object({ principal, kind, search, only: z.literal("covered").optional(), offset: number }),
    (query) => lists.page(query),
  );

  route(
    "POST grants",
    z.strictObject({ principal, kind, permissions: texts.min(1), thread, key: id.optional(), ...limits }),
    async ({ principal, kind, permissions, ...terms }, viewer) => {
      const wanted = asShown(guard, permissions);
      refuseIf(againstGranting(guard, viewer, wanted));
      await guard.grant(holderFrom(principal, kind), wanted, { ...terms, by: viewer.id });
    },
  );

  route(
    "POST revoke",
    z.strictObject({ principal, kind, id, covered: z.boolean().optional() }),
    async ({ principal, kind, id, covered }, viewer) => {
      const holder = holderFrom(principal, kind);
      if (covered && !(await lists.covered(holder)).has(id))
        throw new HTTPException(409, { message: "Other grants no longer cover it. Nothing was revoked." });
      if (await guard.revoke(holder, id, { by: viewer.id })) return;
      throw new HTTPException(409, { message: "This grant has already ended." });
    },
  );

  route("POST revoke-covered", z.strictObject({ principal, kind }), async ({ principal, kind }, viewer) => {
    const holder = holderFrom(principal, kind);
    const ids = [...(await lists.covered(holder))];
    const ended = await Promise.all(ids.map((id) => guard.revoke(holder, id, { by: viewer.id })));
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
    z.object({ principal, kind, search, thread, verdict, from: number, to: number, cursor: number, zone }),
    (query) => searchAudit(guard, lists, query),
  );

  route("GET rules", z.object({ principal, kind, thread, zone }), (query, viewer) =>
    listRules(guard, viewer, query),
  );

  route(
    "POST reset",
    z.strictObject({ principal, kind, rule: id }),
    async ({ principal, kind, rule }, viewer) => {
      const holder = holderFrom(principal, kind);
      refuseIf(await againstReset(guard, viewer, holder, rule));
      await guard.resetRule(holder, rule, { by: viewer.id });
    },
  );

  route("GET doubts", z.object({ zone }), ({ zone }, viewer) => listDoubts(guard, viewer, zone));

  route("POST end-doubts", z.strictObject({}), (_, viewer) => endDoubts(guard, viewer));

  route("GET mode", z.object({ principal }), async ({ principal }) => ({
    mode: await guard.mode(principal),
  }));

  route("POST mode", z.strictObject({ principal, mode: id }), async ({ principal, mode }, viewer) => {
    refuseIf(againstMode(guard, viewer, principal, mode));
    await guard.setMode(principal, mode as Mode, { by: viewer.id });
  });

  return routes;
}
