import {
  Client,
  type ClientOptions,
  StreamableHTTPClientTransport,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/client";
import { IDENTITY } from "../identity.ts";
import type { McpServerConfig } from "../options.ts";
import { markingFetch } from "../wire/long-integers.ts";
import { startChild } from "./child.ts";

/** An old server may ignore a request that comes before `initialize`. */
const PROBE_TIMEOUT = 10_000;

/** Roots are left out: a file server takes them in place of the folders that it was started with. */
const CAPABILITIES = { elicitation: { form: {}, url: {} }, sampling: {} };

export interface Connection {
  readonly client: Client;
  close(): Promise<void>;
}

interface ConnectOptions extends Pick<ClientOptions, "listChanged"> {
  readonly log: (line: string) => void;
  readonly signal?: AbortSignal;
  /** Sets the client's handlers before it connects. */
  readonly prepare?: (client: Client) => void;
}

/** Reaches a server in the newest revision that it speaks. */
export async function connect(config: McpServerConfig, options: ConnectOptions): Promise<Connection> {
  try {
    return await open(config, options, { mode: "auto", probe: { timeoutMs: PROBE_TIMEOUT } });
  } catch {
    // Some old servers exit at the probe, and a new one may only have been slow to start.
    return open(config, options, { mode: "legacy" }).catch((error) => {
      if (error instanceof UnsupportedProtocolVersionError) return open(config, options, { mode: "auto" });
      throw error;
    });
  }
}

async function open(
  config: McpServerConfig,
  { log, signal, prepare, listChanged }: ConnectOptions,
  versionNegotiation: ClientOptions["versionNegotiation"],
): Promise<Connection> {
  signal?.throwIfAborted();
  const options = { capabilities: CAPABILITIES, listMaxPages: 1_000, listChanged, versionNegotiation };
  const client = new Client(IDENTITY, options);
  prepare?.(client);
  const { transport, end } = await ("url" in config ? reach(config) : startChild(config, log));
  const close = () => end().finally(() => client.close());
  signal?.addEventListener("abort", close);
  try {
    signal?.throwIfAborted();
    await client.connect(transport);
    return { client, close };
  } catch (error) {
    await close();
    throw error;
  } finally {
    signal?.removeEventListener("abort", close);
  }
}

function reach({ url, headers, fetch }: Extract<McpServerConfig, { url: string }>) {
  const options = { requestInit: { headers }, fetch: markingFetch(fetch) };
  const transport = new StreamableHTTPClientTransport(new URL(url), options);
  async function end(): Promise<void> {
    const giveUp = setTimeout(() => void transport.close(), 1_000);
    await transport.terminateSession().catch(() => {});
    clearTimeout(giveUp);
    await transport.close();
  }
  return { transport, end };
}
