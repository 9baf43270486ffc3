import { dirname, extname, join } from "node:path";
import type { NamedServer } from "./named-server.ts";
import { literal } from "./spelling.ts";

/** A header is usually a secret, so a draft names a variable in its place. */
const variableOf = (header: string) => `MCP_${header.toUpperCase().replaceAll("-", "_")}`;

/** The part of a configuration at `path` that `ac4a mcp` reads. */
export function serversExport(app: string, server: NamedServer, prefix: string, path: string): string {
  const fields: string[] = [];
  if ("url" in server) {
    const headers = Object.keys(server.headers).map(
      (name) => `${literal(name)}: process.env.${variableOf(name)} ?? ""`,
    );
    fields.push(`url: ${literal(server.url)}`);
    if (headers.length) fields.push(`headers: { ${headers.join(", ")} }`);
  } else {
    fields.push(`command: ${literal(server.command)}`, `args: [${server.args.map(literal).join(", ")}]`);
    if (server.cwd !== dirname(path)) fields.push(`cwd: ${literal(server.cwd)}`);
  }
  if (prefix) fields.push(`prefix: ${literal(prefix)}`);
  return `// What "ac4a mcp" stands in front of.
export const servers = {
  ${app.toLowerCase()}: {
${fields.map((field) => `    ${field},\n`).join("")}  },
};

`;
}

/** Every path is absolute, since a desktop client has a folder and a PATH of its own. */
export function clientConfig(app: string, server: NamedServer, principal: string, path: string): object {
  const program = join(import.meta.dirname, `../bin${extname(import.meta.filename)}`);
  const args = [program, "mcp", "--config", path, "--principal", principal];
  const headers = "url" in server ? Object.keys(server.headers) : [];
  const env = Object.fromEntries(
    headers.map((name) => [variableOf(name), `the value of the ${name} header`]),
  );
  return {
    mcpServers: { [app.toLowerCase()]: { command: process.execPath, args, ...(headers.length && { env }) } },
  };
}
