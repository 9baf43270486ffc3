#!/usr/bin/env node
import { Console } from "node:console";
import { speedUpImports } from "./start-up.ts";

speedUpImports();
const [{ run }, { loadConfig }] = await Promise.all([import("./program.ts"), import("./load-config.ts")]);
const { stdout, stderr } = process;

// Node's notes on type stripping and SQLite are nothing that a user can act on.
process.removeAllListeners("warning").on("warning", ({ name, message }) => {
  if (name !== "ExperimentalWarning") stderr.write(`${name}: ${message}\n`);
});
// What a configuration logs must not get into the data on standard output.
globalThis.console = new Console(stderr);
// The reader has seen enough, as in `ac4a log ann | head`.
stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") stderr.write(`error: ${error.message}\n`);
  process.exit(error.code === "EPIPE" ? 0 : 2);
});

const code = await run(process.argv.slice(2), {
  cwd: process.cwd(),
  stdin: () => process.stdin,
  stdout,
  stderr,
  loadConfig,
  interrupted: () => new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve)),
});

// A configuration may hold a pool or a timer open, so the process would not end by itself.
await Promise.all([stdout, stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))));
process.exit(code);
