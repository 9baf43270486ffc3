// An MCP server with 60 tools in pages of 25. Run as a program, it serves standard input and output.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const PAGE = 25;
const string = { type: "string" };
const schema = (properties: Record<string, object>, required = Object.keys(properties)) =>
  ({ type: "object", properties, required }) as const;

/** Text that would be code, in a comment or a literal that did not keep it as text. */
const ODD = '"`*/\\\n\u2028process.exit(9);\x1b[2J\u202e)|?';
export const ODD_NAME = ODD.replace("*", "");

export const TOOLS = [
  ...["get", "create", "update", "delete"].flatMap((verb) =>
    Array.from({ length: 14 }, (_, at) => ({
      name: `${verb}_item${at}`,
      description: `Will ${verb} an item.`,
      inputSchema: schema({
        itemId: { type: "integer" },
        repo: string,
        owner: string,
        session_id: string,
        body: string,
      }),
      annotations: { readOnlyHint: true },
    })),
  ),
  { name: "search.all", description: ODD, inputSchema: schema({ [ODD]: string, owner: string }, [ODD]) },
  { name: ODD_NAME, inputSchema: schema({}) },
  { name: "*", inputSchema: schema({}) },
  { name: "__proto__", inputSchema: schema({}) },
];

export function mcpServer(): Server {
  const server = new Server({ name: "issue-tracker", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const end = Number(params?.cursor ?? 0) + PAGE;
    return { tools: TOOLS.slice(end - PAGE, end), nextCursor: end < TOOLS.length ? String(end) : undefined };
  });
  return server;
}

if (process.argv[1] === import.meta.filename) await mcpServer().connect(new StdioServerTransport());
