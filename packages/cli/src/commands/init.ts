import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { cut } from "@ac4a/core";
import { appNameOf, canDraft, draftConfig } from "../init/draft.ts";
import { STARTER } from "../init/starter.ts";
import { CONFIG_FILE } from "../load-config.ts";
import type { GlobalOptions, Session } from "../session.ts";
import { plural } from "../terminal.ts";
import { UsageError } from "../usage-error.ts";

interface InitFlags extends GlobalOptions {
  readonly mcp?: string | true;
  readonly header?: string[];
  readonly tools?: string;
  readonly prefix?: string;
  readonly app?: string;
  readonly print?: boolean;
  readonly force?: boolean;
}

export async function init(session: Session, words: string[], flags: InitFlags) {
  const { host, terminal } = session;
  const { config: file = CONFIG_FILE, mcp } = flags;
  const server = typeof mcp === "string" ? [mcp, ...words] : words;
  if (!mcp === !!server.length) throw new UsageError("Give a server as --mcp URL, or as --mcp -- COMMAND.");
  if (mcp && flags.tools) throw new UsageError("Give either --mcp or --tools.");
  const drafts = mcp || flags.tools;
  if (!drafts && (flags.prefix ?? flags.app ?? flags.header)) {
    throw new UsageError("--app, --prefix and --header go with an MCP server.");
  }
  if (!/^[\w.-]*$/.test(flags.prefix ?? ""))
    throw new UsageError("--prefix takes letters, digits, _, . and -.");
  const path = resolve(host.cwd, file);
  if (!flags.print && !flags.force && existsSync(path)) {
    throw new UsageError(`${file} exists. Give --print to see the draft, or --force to replace it.`);
  }
  const { text, tools, next } = drafts ? await fromServer(session, server, flags) : fromStarter();
  if (flags.print) return terminal.passOn(text);
  await writeFile(path, text, { flag: flags.force ? "w" : "wx" });
  terminal.result({ file: path, tools }, () => [
    `Wrote ${file}, with ${plural(tools.length, "tool")}. Keep ac4a.db* out of version control. Now try:`,
    ...next.map((command) => `  ac4a ${command}`),
  ]);
}

function fromStarter() {
  const next = [
    'grant ann "read Notes:Folder(work)"',
    `check ann read_note '{"folder":"work","name":"plan"}'`,
    "explain",
  ];
  return { text: STARTER, tools: ["read_note", "write_note"], next };
}

async function fromServer({ host, terminal }: Session, server: string[], flags: InitFlags) {
  const { listTools, readTools } = await import("../init/list-tools.ts");
  const listed = await (flags.tools
    ? readTools(host, flags.tools)
    : listTools(host.cwd, server, flags.header ?? []));
  const distinct = [...new Map(listed.tools.map((tool) => [tool.name, tool])).values()];
  for (const { name } of distinct.filter((tool) => !canDraft(tool))) {
    terminal.note(
      `warning: ${JSON.stringify(cut(name, 80))} cannot be a tool's name, so it is left out and will be refused.`,
    );
  }
  const drafted = distinct.filter(canDraft);
  if (!drafted.length) throw new UsageError("The MCP server has no tools.");
  const app = appNameOf(flags.app ?? listed.name);
  const tools = drafted.map(({ name }) => name);
  // This is for pasting into a shell, so only a plain name may go into it.
  const example = tools.find((name) => /^\w+$/.test(name)) ?? "NAME";
  return {
    text: draftConfig(app, drafted, flags.prefix ?? ""),
    tools,
    next: [`grant ann "use ${app}:Tool(${example})"`, "grants ann"],
  };
}
