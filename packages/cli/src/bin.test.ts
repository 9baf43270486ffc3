import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { optionalPeer } from "./optional-peer.ts";
import { binary, env, node } from "./test/binary.ts";
import { office, scratch } from "./test/office.ts";

describe("the binary", () => {
  it("works from an empty folder on, with its three exit codes and no warning", async () => {
    const cwd = scratch();
    expect(await binary(cwd, "grants", "ann")).toMatchObject({
      code: 2,
      err: expect.stringMatching(/^error: .*ac4a init.*\n$/),
    });
    expect(await binary(cwd, "init")).toMatchObject({ code: 0, err: "" });
    const check = ["check", "ann", "read_note", '{"folder":"work","name":"plan"}'];
    expect(await binary(cwd, ...check)).toMatchObject({ code: 1, err: "" });
    writeFileSync(join(cwd, "package.json"), "{}");
    mkdirSync(join(cwd, "below"));
    expect(await binary(join(cwd, "below"), "grant", "ann", "read Notes:Folder(work)")).toMatchObject({
      code: 0,
      err: "",
    });
    expect(await binary(cwd, ...check)).toMatchObject({
      code: 0,
      out: expect.stringMatching(/^Allowed/),
      err: "",
    });
  });

  it("loads a CommonJS project's TypeScript, keeps its logging out of the data, and ends despite its timer", async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "package.json"), '{ "type": "commonjs" }');
    writeFileSync(
      join(cwd, "tools.ts"),
      'export const tools: object = {}; console.log("hello"); setInterval(() => {}, 99);',
    );
    writeFileSync(
      join(cwd, "ac4a.config.ts"),
      `import { memoryStore } from "@ac4a/core"; import { tools } from "./tools"; import "./tools.js";
       export default { apps: [], store: memoryStore(), tools };`,
    );
    expect(await binary(cwd, "grants", "ann", "--json")).toEqual({
      code: 0,
      out: "[]\n",
      err: expect.stringMatching(/^hello\nwarning: .*nothing is kept.*\n$/),
    });
  });

  it("shows a mistake in the configuration with its line and no stack", async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "my.ts"), 'import { defineApp } from "@ac4a/core";\ndefineApp("A B", {});');
    const { code, err } = await binary(cwd, "--config", "my.ts", "lint");
    expect(code).toBe(2);
    expect(err).toMatch(/^error: .*could not be loaded, at my\.ts:2:\n.*\n$/);
  });

  it("serves the dashboard behind its token until it is stopped", async () => {
    const { ac4a, cwd } = office();
    await ac4a("init");
    const child = spawn(process.execPath, [...node, "dashboard", "--port", "0"], { cwd, env });
    onTestFinished(() => void child.kill("SIGKILL"));
    const url = new URL(String((await once(child.stdout, "data"))[0]));
    expect([url.hostname, url.searchParams.has("token")]).toEqual(["127.0.0.1", true]);
    expect((await fetch(new URL("/api/grants", url))).status).toBe(401);
    child.kill("SIGINT");
    expect((await once(child, "exit"))[0]).toBe(0);
  });
});

describe("usage", () => {
  it("has an example in the help of every command, and exits with 2 on a mistake", async () => {
    const { ac4a } = office();
    const names = [...(await ac4a("--help")).out.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(
      ([, name]) => name as string,
    );
    expect(names).toContain("replay");
    for (const name of names) expect((await ac4a(name, "--help")).out).toContain(`\n  ac4a ${name}`);
    for (const argv of [[], ["grnat"], ["grants"], ["grants", "ann", "bob"]])
      expect((await ac4a(...argv)).code).toBe(2);
  });

  it("names an optional package that is not installed, and hides no other failure", async () => {
    const failing = (name: string) => () =>
      Promise.reject(
        Object.assign(new Error(`Cannot find package '${name}'`), { code: "ERR_MODULE_NOT_FOUND" }),
      );
    await expect(optionalPeer("@ac4a/kernel", failing("@ac4a/kernel"))).rejects.toThrow(
      "which is not installed",
    );
    await expect(optionalPeer("@ac4a/kernel", failing("zod"))).rejects.toThrow("Cannot find package 'zod'");
  });
});
