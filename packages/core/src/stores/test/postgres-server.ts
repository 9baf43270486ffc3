import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";

/** PostgreSQL and PgBouncer refuse to run as root, so root runs them as nobody. */
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export const urlOf = (port: number, database: string) => `postgres://ac4a@127.0.0.1:${port}/${database}`;

async function ask(url: string, sql: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** A throw-away server on loopback, from Debian's programs. */
export async function startPostgres() {
  const programs = globSync("/usr/lib/postgresql/*/bin").at(-1);
  if (!programs) throw new Error("PostgreSQL is not installed. Run: sudo apt-get install postgresql");
  const folder = mkdtempSync(join(tmpdir(), "ac4a-postgres-"));
  if (USER) chownSync(folder, USER.uid, USER.gid);
  const asOwner = { ...USER, cwd: folder };
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, asOwner);
  const control = (...args: string[]) => run(join(programs, "pg_ctl"), "-D", "data", "-l", "log", ...args);
  const port = await freePort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  const start = () => control("start", "-o", settings);
  const crash = () => control("stop", "-m", "immediate");
  await run(join(programs, "initdb"), ..."-D data -U ac4a -A trust -E UTF8 --no-locale --no-sync".split(" "));
  await start();
  let databases = 0;

  return {
    port,
    start,
    /** Ends it with no checkpoint, so that the next start has to recover. */
    crash,

    async createDatabase(): Promise<string> {
      const name = `test${++databases}`;
      await ask(urlOf(port, "postgres"), `CREATE DATABASE ${name}`);
      return name;
    },

    /** Recovery syncs every file, so databases that are left would slow each restart. */
    async dropDatabase(name: string): Promise<void> {
      await ask(urlOf(port, "postgres"), `DROP DATABASE ${name} WITH (FORCE)`);
    },

    /** Lets none of its processes write another byte to a file. The next start lifts that. */
    async fillDisk(): Promise<void> {
      const postmaster = readFileSync(join(folder, "data/postmaster.pid"), "utf8").split("\n")[0];
      const others = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()";
      const children = await ask(urlOf(port, "postgres"), others);
      // A backend may have ended since it was listed.
      await Promise.allSettled(
        [postmaster, ...children.map(({ pid }) => pid)].map((pid) =>
          run("prlimit", `--pid=${pid}`, "--fsize=0"),
        ),
      );
    },

    /** A PgBouncer in transaction mode, with fewer connections than its clients have. */
    async startPooler() {
      const poolerPort = await freePort();
      const lines = [
        ...["[databases]", `* = host=127.0.0.1 port=${port}`, "[pgbouncer]", "listen_addr = 127.0.0.1"],
        ...[`listen_port = ${poolerPort}`, "unix_socket_dir =", "auth_type = trust", "auth_file = users"],
        ...["pool_mode = transaction", "default_pool_size = 3", "server_round_robin = 1"],
        "server_idle_timeout = 2",
      ];
      writeFileSync(join(folder, "pgbouncer.ini"), lines.join("\n"));
      writeFileSync(join(folder, "users"), '"ac4a" ""\n');
      const pooler = spawn("/usr/sbin/pgbouncer", ["pgbouncer.ini"], { ...asOwner, stdio: "ignore" });
      await once(pooler, "spawn");
      const exited = once(pooler, "exit");
      while (!(await ask(urlOf(poolerPort, "postgres"), "SELECT 1").catch(() => false))) {
        if (pooler.exitCode !== null) throw new Error("PgBouncer did not start.");
        await sleep(50);
      }
      return { port: poolerPort, stop: () => pooler.kill("SIGKILL") && exited };
    },

    async remove(): Promise<void> {
      await crash().finally(() => rmSync(folder, { recursive: true }));
    },
  };
}

export type PostgresServer = Awaited<ReturnType<typeof startPostgres>>;
