import { userInfo } from "node:os";
import type { Approver, Guard, GuardOptions } from "@ac4a/core";
import { type Output, Terminal } from "./terminal.ts";

/** What a configuration exports. Only `site` and `mcp` read the named ones. */
export interface Config {
  readonly default: GuardOptions;
  readonly sites?: unknown;
  readonly model?: unknown;
  readonly servers?: unknown;
}

/** What the commands take from the process. */
export interface Host {
  readonly cwd: string;
  readonly stdout: Output;
  readonly stderr: Output;
  stdin(): AsyncIterable<Uint8Array>;
  loadConfig(cwd: string, path: string | undefined): Promise<Config>;
  /** Settles when the user stops a command that would run for ever. */
  interrupted(): Promise<unknown>;
}

export interface GlobalOptions {
  readonly config?: string;
  readonly json?: boolean;
}

/** `no` is an answer, such as a refused call or a lint error. `failed` means that there is none. */
export const EXIT = { ok: 0, no: 1, failed: 2, failedToExec: 125 } as const;

/** One run of a command. It loads nothing until the command asks. */
export class Session {
  readonly host: Host;
  readonly terminal: Terminal;
  readonly #path: string | undefined;
  #config: Config | undefined;
  #guard: Guard | undefined;

  constructor(host: Host, { config, json = false }: GlobalOptions) {
    this.host = host;
    this.terminal = new Terminal(host.stdout, host.stderr, json);
    this.#path = config;
  }

  async config(): Promise<Config> {
    this.#config ??= await this.host.loadConfig(this.host.cwd, this.#path);
    return this.#config;
  }

  async options(): Promise<GuardOptions> {
    return (await this.config()).default;
  }

  /** The guard on the user's store. */
  async guard(): Promise<Guard> {
    if (this.#guard) return this.#guard;
    const options = await this.options();
    const { createGuard } = await import("@ac4a/core");
    this.#guard = createGuard(options as Parameters<typeof createGuard>[0]);
    if (options.store.volatile) {
      this.terminal.note(
        "warning: the configured store is in memory, so it starts empty and nothing is kept. " +
          "Use sqliteStore or postgresStore to share one with your application.",
      );
    }
    return this.#guard;
  }

  /** The apps and tools alone: a guard with no policy, which cannot reach the user's store. */
  async model(): Promise<Guard> {
    const options = await this.options();
    const { createGuard, memoryStore } = await import("@ac4a/core");
    return createGuard({ ...options, policy: "", store: memoryStore() } as Parameters<typeof createGuard>[0]);
  }

  async close(): Promise<void> {
    await this.#guard?.close();
  }
}

/** With `--group`, a command's first argument is the id of a group of that kind. */
export interface OfGroup {
  readonly group?: string;
}

export interface Operator {
  readonly as?: string;
  readonly role?: readonly string[];
}

/** Who acts, for the audit log. Whoever can open the store is trusted, so these are claims. */
export function operatorOf({ as, role = [] }: Operator): Approver {
  return { id: as ?? userName(), roles: role };
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user id that has no name.
    return "cli";
  }
}
