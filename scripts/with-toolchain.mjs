// Runs a command with a recent Node, pnpm and the workspace's dependencies in place.
// Plain JavaScript without dependencies, because it has to start on Node 20 in a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const toolchain = join(root, ".toolchain");
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };

function putOnPath(folder) {
  env.PATH = folder + delimiter + env.PATH;
}

/** Set-up is silent unless it fails. */
function setUp(command, args, advice = "") {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: root, env, encoding: "utf8" });
  if (status === 0) return;
  console.error(`${stdout ?? ""}${stderr ?? ""}\`${command} ${args.join(" ")}\` failed. ${advice}`);
  process.exit(1);
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 22 || (major === 22 && minor < 19)) {
  const prefix = join(toolchain, "node");
  if (!existsSync(join(prefix, "bin", "node"))) {
    console.error("Installing Node 24 into .toolchain/ ...");
    setUp(
      "micromamba",
      ["create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", "nodejs=24"],
      `This is Node ${process.versions.node}. Install Node 22.19 or later, or micromamba to fetch it.`,
    );
  }
  putOnPath(join(prefix, "bin"));
}

const pnpm = join(toolchain, packageManager);
if (!existsSync(join(pnpm, "node_modules", ".bin", "pnpm"))) {
  console.error(`Installing ${packageManager} into .toolchain/ ...`);
  setUp("npm", ["install", "--prefix", pnpm, packageManager]);
}
putOnPath(join(pnpm, "node_modules", ".bin"));
putOnPath(join(root, "node_modules", ".bin"));

if (!existsSync(join(root, "node_modules"))) console.error("Installing dependencies ...");
setUp("pnpm", ["install", "--frozen-lockfile", "--ignore-scripts"]);

// Inside the workspace, packages resolve to their TypeScript source.
env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ""} --conditions=@ac4a/source`;
const [command, ...args] = process.argv.slice(2);
process.exit(spawnSync(command, args, { cwd: root, env, stdio: "inherit" }).status ?? 1);
