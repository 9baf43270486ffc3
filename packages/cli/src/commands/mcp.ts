import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { McpServers } from "@ac4a/mcp";
import { readServer } from "../init/named-server.ts";
import { readObject } from "../input.ts";
import { optionalPeer } from "../optional-peer.ts";
import { EXIT, type GlobalOptions, type Session } from "../session.ts";
import { UsageError } from "../usage-error.ts";

interface McpFlags extends GlobalOptions {
  readonly principal: string;
  readonly thread?: string;
  readonly context?: string;
  readonly url?: string;
  readonly header?: string[];
  readonly prefix?: string;
  readonly hideUngranted?: boolean;
  readonly chat: boolean;
  readonly port?: number;
}

const internal = () => optionalPeer("@ac4a/mcp", () => import("@ac4a/mcp/internal"));

export async function mcp(session: Session, words: string[], flags: McpFlags) {
  const { host, terminal } = session;
  const { principal, thread, hideUngranted, chat, port } = flags;
  const { createGateway } = await optionalPeer("@ac4a/mcp", () => import("@ac4a/mcp"));
  const context = flags.context === undefined ? undefined : readObject("--context", flags.context);
  const caller = { principal, thread, context };
  await enterConfigFolder(session, flags);
  const servers = await serversOf(session, words, flags);
  const log = (line: string) => terminal.note(line);
  const gateway = createGateway(await session.guard(), { servers, hideUngranted, chat, log });
  const stopped = host.interrupted();
  try {
    if (port === undefined) return void (await Promise.race([gateway.serveStdio(caller), stopped]));
    const token = process.env.AC4A_MCP_TOKEN?.trim() || randomBytes(24).toString("base64url");
    const server = await (await internal()).listen(gateway, caller, { port, token });
    const headers = { Authorization: `Bearer ${token}` };
    terminal.result({ url: server.url, headers }, () => [
      server.url,
      `Authorization: ${headers.Authorization}`,
    ]);
    await stopped;
    server.close();
  } finally {
    await gateway.close();
  }
}

/** With no names, it shows each change. */
export async function accept(session: Session, names: string[], flags: GlobalOptions) {
  const { terminal } = session;
  const { Pins } = await internal();
  await enterConfigFolder(session, flags);
  const pins = new Pins();
  const waiting = pins.changes();
  const unknown = names.find((name) => !waiting.some(({ after }) => after.name === name));
  if (unknown !== undefined) {
    terminal.note(`No change of ${unknown} is waiting.`);
    return EXIT.no;
  }
  const changes = waiting.filter(({ after }) => !names.length || names.includes(after.name));
  if (names.length) for (const { after } of changes) pins.accept(after);
  terminal.result(changes, () =>
    changes.flatMap(({ before, after }) => [
      `${names.length ? "Accepted" : "Changed"}: ${after.name}`,
      ...differences(before, after),
    ]),
  );
  if (!names.length)
    terminal.note(changes.length ? 'Accept one with "ac4a accept NAME".' : "No tool has changed.");
  return EXIT.ok;
}

function differences(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  return Object.keys({ ...before, ...after }).flatMap((field) => {
    const [was, is] = [before, after].map((tool) => JSON.stringify(tool[field] ?? null));
    return was === is ? [] : [`  - ${field}: ${was}`, `  + ${field}: ${is}`];
  });
}

/** A client starts the gateway in any folder, and a relative path must not give it another store or other pins. */
async function enterConfigFolder(session: Session, { config }: GlobalOptions): Promise<void> {
  const path = config && resolve(session.host.cwd, config);
  if (path && existsSync(path)) process.chdir(dirname(path));
  await session.config();
}

async function serversOf(
  session: Session,
  words: string[],
  { url, header, prefix }: McpFlags,
): Promise<McpServers> {
  if (url !== undefined && words.length) throw new UsageError("Give either --url or a command.");
  if (url !== undefined && !/^\s*https?:\/\//i.test(url))
    throw new UsageError("--url must start with https://.");
  const named = url === undefined ? words : [url];
  if (named.length) return { server: { ...readServer(session.host.cwd, named, header), prefix } };
  if (header ?? prefix) throw new UsageError("--header and --prefix go with --url or a command.");
  const { servers } = await session.config();
  if (servers) return servers as McpServers;
  throw new UsageError(
    "Name a server: a command after --, --url, or `export const servers` in the configuration.",
  );
}
