// The server that every contender stands in front of. Its one tool gives text of the size that is asked for.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "orders", version: "1" });
  const inputSchema = z.object({ order: z.string(), size: z.number() });
  server.registerTool("view", { inputSchema }, ({ size }) => ({
    content: [{ type: "text", text: "An order. ".repeat(size / 10) }],
  }));
  return server;
});
