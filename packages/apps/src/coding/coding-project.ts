import { type AnyApp, ConfigError, checkOptions, type Signature } from "@ac4a/core";
import { Disk } from "../files/disk.ts";
import { filesApp } from "../files/files-app.ts";
import { locate } from "../files/locate.ts";
import type { Profile } from "../shell/profile.ts";
import { shellApp } from "../shell/shell-app.ts";
import { shown } from "../shown.ts";
import { deepagentsTools } from "./deepagents-tools.ts";
import { mcpFilesystemTools } from "./mcp-filesystem-tools.ts";
import { projectGrants } from "./project-grants.ts";
import { projectPolicy } from "./project-policy.ts";

type ToolSet = "deepagents" | "mcp-filesystem";

export interface CodingProjectOptions {
  /** The project's folder. Lines start there. */
  readonly root: string;
  /** Whose file tools the agent has. `bash({ command, cwd })` is always there. */
  readonly tools?: ToolSet | readonly ToolSet[];
  /** Set it as on deepagents' backend: the model's `/` is then `root`. */
  readonly virtualMode?: boolean;
  /** Further paths or patterns that are never read or written. */
  readonly secrets?: readonly string[];
  /** Paths or patterns that only look like secrets, such as a test's certificates. */
  readonly notSecrets?: readonly string[];
  /** Further paths or patterns that are never written, such as a store that is not named `ac4a.db`. */
  readonly readOnly?: readonly string[];
  /** As for `shellApp`. */
  readonly profiles?: Readonly<Record<string, Profile>>;
}

/** Options for `createGuard`. Add to any of them. */
export interface CodingProject {
  readonly apps: AnyApp[];
  readonly tools: Record<string, Signature>;
  readonly grants: string[];
  readonly policy: string;
}

const LISTS = ["secrets", "notSecrets", "readOnly"] as const;
const TOOLS = ["deepagents", "mcp-filesystem"];

/**
 * An agent that reads and writes one project, but never its secrets, and asks before it runs code.
 *
 * @example
 * createGuard({ ...codingProject({ root: "/w/app", tools: "deepagents" }), store, askable: "all" });
 */
export function codingProject(options: CodingProjectOptions): CodingProject {
  check(options);
  const { virtualMode = false, profiles = {} } = options;
  const tools = [options.tools ?? []].flat();
  const root = locate(process.cwd(), options.root);
  const Files = filesApp({ cwd: root });
  const Shell = shellApp({ profiles });
  const disk = Disk.of(Files) as Disk;
  return {
    apps: [Files, Shell],
    tools: {
      bash: ({ command, cwd }) => Shell.run.inFolder(cwd, command),
      ...(tools.includes("mcp-filesystem") && mcpFilesystemTools(disk)),
      // Last, since deepagents lets no other tool have the name of one of its own.
      ...(tools.includes("deepagents") && deepagentsTools(disk, virtualMode)),
    },
    grants: projectGrants(root),
    policy: projectPolicy(root, options),
  };
}

function check(options: CodingProjectOptions): void {
  const where = "codingProject()";
  checkOptions(where, options, ["root", "tools", "virtualMode", ...LISTS, "profiles"]);
  const { root, virtualMode } = options;
  const tools = [options.tools ?? []].flat();
  const unknown = tools.find((name) => !TOOLS.includes(name));
  if (typeof root !== "string" || !root)
    throw new ConfigError(`${where}: root must be a path, but got ${shown(root)}.`);
  if (unknown !== undefined)
    throw new ConfigError(`${where}: Unknown tools ${shown(unknown)}. Choose from: ${TOOLS.join(", ")}.`);
  if (virtualMode && !tools.includes("deepagents"))
    throw new ConfigError(`${where}: virtualMode goes with deepagents.`);
  for (const name of LISTS) {
    const list = options[name] ?? [];
    if (!Array.isArray(list) || !list.every((path) => typeof path === "string" && path))
      throw new ConfigError(`${where}: ${name} must be a list of paths.`);
  }
}
