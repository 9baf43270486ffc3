import { readFileSync } from "node:fs";
import { filesApp } from "@ac4a/apps";
import { memoryStore } from "@ac4a/core";
import { netApp, processApp } from "@ac4a/kernel";

// The grants are wide on purpose: every step of every study is granted, and only its order is wrong.
export default {
  apps: [filesApp(), netApp(), processApp()],
  store: memoryStore(),
  tools: {},
  grants: ["read Files:Path(/w)", "write Files:Path(/w)", "connect Net:Address(127.0.0.0/8)"],
  policy: readFileSync(new URL("policy.ac4a", import.meta.url), "utf8"),
};
