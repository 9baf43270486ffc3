import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { ASKABLE } from "./draft.ts";
import type { NamedCommand } from "./named-server.ts";
import { literal } from "./spelling.ts";

/** The first folder that `@modelcontextprotocol/server-filesystem` is started with. Nothing for any other server. */
export function filesystemRoot(name: string, { args, cwd }: NamedCommand): string | undefined {
  if (name !== "secure-filesystem-server") return undefined;
  const paths = args.filter(Boolean).map((arg) => resolve(cwd, arg.replace(/^~(?=\/|$)/, homedir)));
  return paths.find((path) => existsSync(path) && statSync(path).isDirectory());
}

export function draftFilesystem(root: string, prefix: string, servers: string): string {
  const renamed = `Object.fromEntries(Object.entries(project.tools).map(([name, tool]) => [${literal(prefix)} + name, tool]))`;
  return `import { fileURLToPath } from "node:url";
import { codingProject } from "@ac4a/apps";
import type { GuardOptions } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";

// The agent reads and writes this folder. It never touches the secrets there, and never changes this configuration.
const project = codingProject({ root: ${literal(root)}, tools: "mcp-filesystem" });

${servers}export default {
  ...project,
  store: sqliteStore("ac4a.db"),
${ASKABLE}
  tools: {
    ...project.tools,${prefix && `\n    ...${renamed},`}
    // The server gives some files as embedded resources.
    "resources/read": {
      resolve: ({ uri }) => ({ path: fileURLToPath(String(uri)) }),
      needs: "read Files:Path(=$path)",
    },
  },
} satisfies GuardOptions;
`;
}
