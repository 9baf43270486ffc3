import { fileURLToPath } from "node:url";
import { createGuard } from "@ac4a/core";
import { permissionMiddleware } from "@ac4a/langchain";
import { MemorySaver } from "@langchain/langgraph";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createDeepAgent, LocalShellBackend } from "deepagents";
import { permissionsFor } from "./permissions.ts";

const SERVER = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));

/** deepagents' own tools have these names, and it takes no second tool of a name. */
const TAKEN = ["read_file", "write_file", "edit_file"];

/** The tools of the MCP filesystem server, which is allowed the whole project. */
export async function filesystemServer(root: string) {
  const client = new Client({ name: "coding-agent", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [SERVER, root], stderr: "ignore" }),
  );
  return { tools: await loadMcpTools("files", client), close: () => client.close() };
}

/** A deep agent with a shell and two sets of file tools, none of which gets to a secret. */
export async function codingAgent(root: string, modelUrl: string) {
  const guard = createGuard(permissionsFor(root));
  const server = await filesystemServer(root);
  const agent = createDeepAgent({
    model: new ChatOpenAI({ model: "gpt-4.1", apiKey: "none", configuration: { baseURL: modelUrl } }),
    // The shell gets none of this process's variables, which may hold keys.
    backend: new LocalShellBackend({ rootDir: root, env: { PATH: "/usr/bin:/bin" } }),
    tools: server.tools.filter(({ name }) => !TAKEN.includes(name)),
    middleware: [permissionMiddleware(guard)],
    checkpointer: new MemorySaver(),
  });
  return { agent, close: () => Promise.all([server.close(), guard.close()]) };
}
