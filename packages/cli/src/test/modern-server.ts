// An MCP server that speaks only revision 2026-07-28, and that stays when its input ends.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const text = z.string();
const TOOLS = {
  get_file: { repo: text, path: text },
  save_page: { url: text.default("https://home.test/"), outputPath: text.optional() },
  send_email: { to: z.array(text), cc: z.array(text).optional(), body: text },
};

serveStdio(
  () => {
    const server = new McpServer({ name: "work", version: "1" });
    for (const [name, shape] of Object.entries(TOOLS)) {
      const options = { description: process.env.DESCRIPTION, inputSchema: z.object(shape) };
      server.registerTool(name, options, () => ({ content: [{ type: "text", text: `pid ${process.pid}` }] }));
    }
    return server;
  },
  { legacy: "reject" },
);
if (process.env.STAYS) setTimeout(() => {}, 120_000);
