import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Guard, SpecError } from "@ac4a/core";
import { describePermission } from "@ac4a/core/policy";
import { createDashboard } from "@ac4a/dashboard";
import { closeRequests, withPermissions } from "@ac4a/vercel-ai";
import { createAgentUIStreamResponse, type LanguageModel, ToolLoopAgent } from "ai";
import { Hono } from "hono";
import { csrf } from "hono/csrf";
import { build } from "rolldown";
import { tools } from "../flight-booking/tools.ts";

/** Everyone who reaches this example is Ann. In your app, this comes from the session. */
const user = "ann";

const web = (name: string) => join(import.meta.dirname, "web", name);

export async function chatApp(guard: Guard, model: LanguageModel): Promise<Hono> {
  const app = new Hono().use(csrf());

  // The server issues thread ids and knows whose they are.
  const owners = new Map<string, string>();
  app.post("/api/threads", (context) => {
    const id = crypto.randomUUID();
    owners.set(id, user);
    return context.json({ id });
  });

  app.post("/api/chat", async (context) => {
    const { id, messages } = await context.req.json();
    if (owners.get(id) !== user) return context.text("There is no such chat. Reload the page.", 404);
    const agent = new ToolLoopAgent({
      model,
      ...withPermissions(guard.thread(user, id), { tools: { list_events: tools.list_events } }),
    });
    return createAgentUIStreamResponse({ agent, uiMessages: closeRequests(messages) });
  });

  // For the approval card. The English comes from the permission itself, and never from the model.
  app.post("/api/describe", async (context) => {
    try {
      const permissions = guard.catalog.list(await context.req.json());
      return context.json({ english: permissions.map(describePermission) });
    } catch (error) {
      if (error instanceof SpecError) return context.json({ error: error.message });
      throw error;
    }
  });

  const dashboard = createDashboard(guard, { authenticate: () => ({ id: user, principals: [user] }) });
  app.all("/permissions/*", (context) => dashboard(context.req.raw));

  const { output } = await build({
    input: web("main.tsx"),
    tsconfig: web("tsconfig.json"),
    platform: "browser",
    resolve: { conditionNames: ["@ac4a/source", "browser", "import", "default"] },
    transform: { define: { "process.env.NODE_ENV": '"production"' } },
    checks: { moduleLevelDirective: false },
    write: false,
  });
  app.get("/", (context) => context.html(readFileSync(web("index.html"), "utf8")));
  app.get("/main.js", (context) => context.body(output[0].code, 200, { "content-type": "text/javascript" }));
  app.get("/style.css", (context) =>
    context.body(readFileSync(web("style.css")), 200, { "content-type": "text/css" }),
  );
  return app;
}
