import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Guard, SpecError } from "@ac4a/core";
import { describePermission } from "@ac4a/core/policy";
import { createDashboard } from "@ac4a/dashboard";
import { createUIMessageStreamResponse, type LanguageModel } from "ai";
import { Hono } from "hono";
import { csrf } from "hono/csrf";
import { HTTPException } from "hono/http-exception";
import { build } from "rolldown";
import { tools } from "../flight-booking/tools.ts";
import { StoredChat } from "./stored-chat.ts";

/** Everyone who reaches this example is Ann. In your app, this comes from the session. */
const user = "ann";

const web = (name: string) => join(import.meta.dirname, "web", name);

export async function chatApp(guard: Guard, model: LanguageModel): Promise<Hono> {
  const app = new Hono().use(csrf());

  // The server issues thread ids and knows whose they are.
  const chats = new Map<string, StoredChat>();
  function ownChat(id: string): StoredChat {
    const chat = chats.get(id);
    if (chat?.thread.principal === user) return chat;
    throw new HTTPException(404, { message: "There is no such chat. Start a new one." });
  }

  app.get("/", (context) => {
    const id = crypto.randomUUID();
    const agent = { model, tools: { list_events: tools.list_events } };
    chats.set(id, new StoredChat(guard, guard.thread(user, id), agent));
    return context.redirect(`/chats/${id}`);
  });

  app.get("/api/chats/:id", async ({ req }) => {
    const chat = ownChat(req.param("id"));
    const waiting = req.queries("waiting");
    if (waiting) await chat.watch(waiting, req.raw.signal);
    return Response.json(await chat.view());
  });

  app.post("/api/chats/:id", async ({ req }) => {
    const { messages } = await req.json();
    return createUIMessageStreamResponse({ stream: await ownChat(req.param("id")).run(messages) });
  });

  app.post("/api/chats/:id/requests/:request", async (context) => {
    const { id, request } = context.req.param();
    const isOver = await ownChat(id).answer(request, await context.req.json());
    return isOver ? context.body(null, 204) : context.text("Only an operator can allow that.", 403);
  });

  // For the approval card. The English comes from the permission itself, and never from the model.
  app.post("/api/describe", async (context) => {
    try {
      const permissions = guard.catalog.list(await context.req.json());
      return context.json(permissions.map(describePermission));
    } catch (error) {
      if (error instanceof SpecError) return context.text(error.message, 400);
      throw error;
    }
  });

  const dashboard = createDashboard(guard, { authenticate: () => ({ id: user, principals: [user] }) });
  app.all("/permissions/*", (context) => dashboard(context.req.raw));

  const { output } = await build({
    input: web("main.tsx"),
    tsconfig: web("tsconfig.json"),
    platform: "browser",
    // Only the server's half of @ac4a/vercel-ai imports these, and the bundle leaves it out.
    external: [/^node:/],
    resolve: { conditionNames: ["@ac4a/source", "browser", "import", "default"] },
    transform: { define: { "process.env.NODE_ENV": '"production"' } },
    checks: { moduleLevelDirective: false },
    write: false,
  });
  app.get("/chats/:id", (context) => context.html(readFileSync(web("index.html"), "utf8")));
  app.get("/main.js", (context) => context.body(output[0].code, 200, { "content-type": "text/javascript" }));
  app.get("/style.css", (context) =>
    context.body(readFileSync(web("style.css")), 200, { "content-type": "text/css" }),
  );
  return app;
}
