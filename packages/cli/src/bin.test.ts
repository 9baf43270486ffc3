import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { optionalPeer } from "./optional-peer.ts";
import { mcpServer, ODD_NAME, TOOLS } from "./test/mcp-server.ts";
import { office, scratch } from "./test/office.ts";

const node = ["--conditions=@ac4a/source", join(import.meta.dirname, "bin.ts")];
const env = { ...process.env, XDG_CACHE_HOME: join(import.meta.dirname, "../node_modules/.cache") };

function binary(cwd: string, ...argv: string[]) {
  return new Promise<{ code: unknown; out: string; err: string }>((resolve) =>
    execFile(process.execPath, [...node, ...argv], { cwd, env }, (error, out, err) =>
      resolve({ code: error?.code ?? 0, out, err }),
    ),
  );
}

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

describe("init", () => {
  it("replaces a configuration only when it is forced to", async () => {
    const { ac4a, file, cwd } = office();
    const path = join(cwd, file("ac4a.config.ts", "mine"));
    expect([(await ac4a("init")).code, readFileSync(path, "utf8")]).toEqual([2, "mine"]);
    await ac4a("init", "--force");
    expect(readFileSync(path, "utf8")).toContain("export default");
  });

  it("drafts signatures for a command's 60 tools that allow nothing until it is granted", async () => {
    const { ac4a, cwd } = office();
    const { out, err } = await ac4a(
      "init",
      "--json",
      "--mcp",
      "--",
      process.execPath,
      "--no-warnings",
      join(import.meta.dirname, "test/mcp-server.ts"),
    );
    expect(TOOLS).toHaveLength(60);
    expect(JSON.parse(out).tools).toEqual(TOOLS.slice(0, -2).map(({ name }) => name));
    expect(err).toMatch(/"\*" cannot be .*\n.*"__proto__" cannot be/);
    const draft = readFileSync(join(cwd, "ac4a.config.ts"), "utf8");
    expect(draft.replaceAll("\n", "")).not.toMatch(/[\p{C}\p{Zl}]/u);

    const args = '{"owner":"acme","repo":"web","itemId":7,"session_id":"s"}';
    const check = async (tool: string) =>
      JSON.parse((await binary(cwd, "check", "ann", tool, args, "--json")).out);
    expect(await check("get_item0")).toMatchObject({
      allowed: false,
      missing: ["use IssueTracker:Tool(get_item0)::Owner(acme)::Repo(web)::ItemId(7)"],
    });
    await binary(cwd, "grant", "ann", "use IssueTracker:Tool(get_item0)::Owner(acme)");
    const codes = (await Promise.all(["get_item0", ODD_NAME, "added_later"].map(check))).map(
      ({ code }) => code,
    );
    expect(codes).toEqual([undefined, "not-granted", "unknown-tool"]);
  });

  it("drafts from a URL, with a header, and writes nothing if the server refuses", async () => {
    const server = createServer(async (request, response) => {
      if (request.headers.authorization !== "Bearer t") return void response.writeHead(403).end("no\x1b[2J");
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      await mcpServer().connect(transport);
      await transport.handleRequest(request, response);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close().closeAllConnections());
    await once(server, "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
    const { ac4a, cwd } = office();
    const refused = await ac4a("init", "--mcp", url);
    expect([refused.code, refused.err.includes("\x1b"), readdirSync(cwd)]).toEqual([2, false, []]);
    const { out } = await ac4a(
      "init",
      "--mcp",
      url,
      "--header",
      "Authorization: Bearer t",
      "--app",
      "Work",
      "--print",
    );
    expect(out.match(/: "use Work:Tool/g)).toHaveLength(58);
  });

  it("passes on the last words of a server that does not start", async () => {
    const { code, err } = await office().ac4a(
      "init",
      "--mcp",
      "--",
      process.execPath,
      "-e",
      'console.error("Set a token.")',
    );
    expect(code).toBe(2);
    expect(err).toContain("server: Set a token.");
  });
});
