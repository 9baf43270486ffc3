// For a guest whose kernel has BPF LSM built in but not switched on, as Ubuntu's and WSL2's have.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { ac4a } from "./command-line.ts";
import type { Cases } from "./world.ts";

export const UNENFORCED_CASES: Cases = {
  async "nothing runs, and the error and doctor say how to switch it on"(world) {
    const remedy = /Add lsm=\S*yama\S*,bpf to the kernel's command line/;
    await assert.rejects(world.open().sh("touch /w/ran"), { name: "KernelError", message: remedy });
    const { code, out } = await ac4a("doctor");
    assert.match(out, remedy);
    assert.deepEqual([code, (await ac4a("exec --principal ann -- touch /w/ran")).code], [1, 125]);
    assert.ok(!existsSync("/w/ran"));
  },

  async "the canary notices even if the list of modules looks right"(world) {
    world.write({ "/w/list": "yama,bpf" });
    execSync("mount --bind /w/list /sys/kernel/security/lsm");
    world.atEnd(() => execSync("umount /sys/kernel/security/lsm"));
    await assert.rejects(world.open().sh("touch /w/ran"), /let a forbidden read through/);
    assert.ok(!existsSync("/w/ran"));
  },
};
