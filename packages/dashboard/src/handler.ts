import {
  Ac4aError,
  AnswerError,
  ConfigError,
  checkOptions,
  type Guard,
  ModelError,
  StoreError,
} from "@ac4a/core";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { fail, json, page } from "./responses.ts";
import { createRoutes } from "./routes.ts";
import { checkViewer, type Viewer } from "./viewer.ts";

const LARGEST_BODY = 1_048_576;

type Identity = Viewer | Response | null | undefined;

export interface DashboardOptions {
  /**
   * Is asked at every request. Return nothing for someone who may not use the dashboard,
   * or a response to show them in place of the page, such as a redirect to your sign-in.
   */
  readonly authenticate: (request: Request) => Identity | Promise<Identity>;
}

/**
 * The dashboard as a fetch handler. Send it one path and everything below it.
 *
 * @example
 * const dashboard = createDashboard(guard, {
 *   async authenticate(request) {
 *     const user = await signedIn(request);
 *     return user?.isAdmin ? { id: user.id, principals: "all" } : undefined;
 *   },
 * });
 */
export function createDashboard(
  guard: Guard,
  options: DashboardOptions,
): (request: Request) => Promise<Response> {
  checkOptions("createDashboard", options, ["authenticate"]);
  const { authenticate } = options;
  if (typeof authenticate !== "function") {
    throw new ConfigError("createDashboard: authenticate must be a function that says who the viewer is.");
  }
  const routes = createRoutes(guard);
  const app = new Hono<{ Variables: { viewer: Viewer } }>();

  app.use(async (context, next) => {
    const request = context.req.raw;
    const isCall = routeOf(request) !== undefined;
    if (isCall && isCrossOrigin(request)) return fail(403, "This request came from another site.");
    const viewer = await authenticate(request);
    if (viewer instanceof Response && !isCall) return viewer;
    // The page says what is wrong, and opens by itself once they have signed in.
    if (!viewer || viewer instanceof Response)
      return isCall ? fail(401, "You are not signed in.") : page(401);
    context.set("viewer", checkViewer(viewer));
    return isCall ? next() : page();
  });
  app.use(bodyLimit({ maxSize: LARGEST_BODY, onError: () => fail(413, "This request is too large.") }));
  app.all("*", async (context) => {
    const route = routes.get(routeOf(context.req.raw) ?? "");
    if (!route) return fail(404, "There is no such route.");
    try {
      return json(await route(await inputOf(context), context.get("viewer"), context.req.raw.signal));
    } catch (error) {
      if (error instanceof HTTPException) return fail(error.status, error.message);
      if (context.req.raw.signal.aborted) return fail(408, "The page stopped waiting.");
      if (!(error instanceof Ac4aError) || error instanceof StoreError || error instanceof ModelError)
        throw error;
      return fail(error instanceof AnswerError ? 409 : 400, error.message);
    }
  });
  app.onError((error) => {
    // The message may name a host or hold a key, so it goes to the log and not to the viewer.
    console.error("AC4A dashboard:", error);
    if (error instanceof ModelError) return fail(502, error.message);
    return error instanceof StoreError
      ? fail(503, "The store cannot be reached.")
      : fail(500, "Something failed on the server. Its log has the cause.");
  });

  return async (request) => app.fetch(request);
}

/**
 * Nothing for the page itself. Only the end of the path is read, so the handler need not know where it is mounted,
 * and a browser that opens a mount point such as /api/permissions asks for HTML.
 */
function routeOf({ method, url, headers }: Request): string | undefined {
  const name = /\/api\/([^/]+)$/.exec(new URL(url).pathname)?.[1];
  const reads = method === "GET" || method === "HEAD";
  if (reads && (!name || headers.get("accept")?.includes("text/html"))) return undefined;
  return `${method} ${name}`;
}

/** A browser's own word comes first, since behind a proxy the request's host may not be the public one. */
function isCrossOrigin({ headers, url }: Request): boolean {
  const [site, origin] = [headers.get("sec-fetch-site"), headers.get("origin")];
  if (site) return site !== "same-origin" && site !== "none";
  return origin !== null && URL.parse(origin)?.host !== (headers.get("host") ?? new URL(url).host);
}

async function inputOf({ req }: Context): Promise<unknown> {
  if (req.method === "GET") return req.query();
  // No form can send this type, and another site's script cannot without our consent.
  if (!/^application\/json\s*(;|$)/i.test(req.header("content-type") ?? "")) {
    throw new HTTPException(415, { message: "Send application/json." });
  }
  return req.json().catch((cause) => {
    throw new HTTPException(400, { message: "The body is not JSON.", cause });
  });
}
