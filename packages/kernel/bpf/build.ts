// Compiles the eBPF program into dist/, or to the file that is named.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";

const output = process.argv[2] ?? join(import.meta.dirname, "../dist/enforcer.bpf.o");
mkdirSync(dirname(output), { recursive: true });
const flags = ["-target", "bpfel", "-mcpu=v3", "-O2", "-g", "-Wall", "-Werror", "-fdebug-compilation-dir=."];
const { status } = spawnSync("clang", [...flags, "-c", "enforcer.bpf.c", "-o", output], {
  cwd: import.meta.dirname,
  stdio: "inherit",
});
if (status !== 0) {
  console.error("@ac4a/kernel: compiling the eBPF program takes clang and libbpf's headers.");
  console.error("On Debian or Ubuntu: sudo apt-get install clang libbpf-dev");
  process.exitCode = 1;
}
