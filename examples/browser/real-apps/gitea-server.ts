import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { freePorts, scratchFolder, startServer } from "./process.ts";

const VERSION = "1.25.5";
const PREFIX = join(import.meta.dirname, `../../../.toolchain/gitea@${VERSION}`);
const GITEA = join(PREFIX, "bin/gitea");
const [USER, PASSWORD] = ["ann", "correct-horse-7"];

/** Gitea from conda-forge on loopback, with Ann's repositories `shop` and `payroll`. */
export async function startGitea() {
  if (!existsSync(GITEA))
    execFileSync("micromamba", [
      "create",
      "-qy",
      "-p",
      PREFIX,
      "--override-channels",
      "-c",
      "conda-forge",
      `gitea=${VERSION}`,
    ]);
  const [port] = await freePorts(1);
  const origin = `http://127.0.0.1:${port}`;
  const folder = scratchFolder();
  writeFileSync(join(folder, "app.ini"), settings(origin));
  const place = ["--work-path", folder, "--config", join(folder, "app.ini")];
  const run = (...args: string[]) =>
    execFileSync(GITEA, [...place, ...args], { env: { PATH: process.env.PATH, HOME: folder } });
  run("migrate");
  run("admin", "user", "create", "--username", USER, "--password", PASSWORD, "--email", "ann@example.test");
  const stop = await startServer(folder, [GITEA, ...place, "web"], `${origin}/api/healthz`);

  async function api<Result>(path: string, body?: object): Promise<Result> {
    const response = await fetch(`${origin}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Basic ${btoa(`${USER}:${PASSWORD}`)}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Result;
  }
  for (const name of ["shop", "payroll"]) await api("/user/repos", { name, private: true });
  await api("/repos/ann/payroll/issues", { title: "SECRET salaries", body: "SECRET 9000" });
  return { origin, api, storageState: await signIn(origin), [Symbol.asyncDispose]: stop };
}

async function signIn(origin: string) {
  const body = new URLSearchParams({ user_name: USER, password: PASSWORD });
  const { headers } = await fetch(`${origin}/user/login`, { method: "POST", body, redirect: "manual" });
  const pairs = new Map(
    headers.getSetCookie().map((line) => line.replace(/;.*/, "").split("=", 2) as [string, string]),
  );
  const rest = {
    domain: "127.0.0.1",
    path: "/",
    expires: -1,
    httpOnly: true,
    secure: false,
    sameSite: "Lax" as const,
  };
  return {
    cookies: [...pairs].flatMap(([name, value]) => (value ? { name, value, ...rest } : [])),
    origins: [],
  };
}

function settings(origin: string): string {
  return `RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${new URL(origin).port}
ROOT_URL = ${origin}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;
}
