import { spawnSync } from "node:child_process";
import { run } from "./run.ts";

/** What it takes to compile the kernel package's BPF program. */
export const BPF_TOOLS = ["clang", "libbpf-dev"];

/** What it takes to run that program in a QEMU guest. */
export const GUEST_TOOLS = ["qemu-system-x86", "busybox-static", "cpio", "xz-utils", ...BPF_TOOLS];

export const SUITE_PACKAGES: Record<string, readonly string[] | undefined> = {
  postgres: ["postgresql", "pgbouncer"],
  proofs: ["coq"],
  browser: ["chromium", "fonts-liberation", "openssl", "postgresql"],
  kernel: [...GUEST_TOOLS, "coq"],
  profiles: ["strace", "git", "ripgrep", "tree", "file", "jq", "xxd", "bsdextrautils", "binutils"],
  install: BPF_TOOLS,
};

function isInstalled(name: string): boolean {
  const { stdout } = spawnSync("dpkg-query", ["--status", name], { encoding: "utf8" });
  return stdout?.includes("Status: install ok installed") ?? false;
}

/** Installs the packages that are absent if this is root, and otherwise says how to. */
export function install(purpose: string, names: readonly string[]): boolean {
  const absent = names.filter((name) => !isInstalled(name));
  if (!absent.length) return true;
  const args = ["install", "-y", "-qq", "--no-install-recommends", ...absent];
  const asRoot = process.getuid?.() === 0 && run("apt-get", ["update", "-qq"]);
  if (asRoot && run("apt-get", args, { DEBIAN_FRONTEND: "noninteractive" })) return true;
  console.error(`${purpose} needs Debian packages. Install them: sudo apt-get install ${absent.join(" ")}`);
  return false;
}
