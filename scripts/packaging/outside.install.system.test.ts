import { spawn } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { examplesIn } from "../../examples/test/markdown.ts";
import { root, run } from "../run.ts";
import { Outside, packages } from "./outside.ts";

const scratch = mkdtempSync(join(tmpdir(), "ac4a-install-"));
const release = join(scratch, "release");
const tarballs = () => globSync(join(release, "*.tgz"));
const manifests = [...packages.values()];

/** What the demo needs besides our packages and their peers. */
const CLIENTS = ["@ai-sdk/openai", "@ai-sdk/anthropic", "@langchain/openai", "@langchain/anthropic", "zod"];
const PEERS = ["ai", "langchain", "@langchain/core", "@langchain/langgraph", "msw"];

const workspace = readFileSync(join(root, "pnpm-workspace.yaml"), "utf8");
const inCatalog = (name: string) =>
  `${name}@${new RegExp(`^ +"?${name}"?: (.*)$`, "m").exec(workspace)?.[1]}`;
const oldest = (name: string) =>
  `${name}@${manifests.flatMap((each) => each.peerDependencies?.[name] ?? [])[0]?.slice(1)}`;

beforeAll(() => {
  expect(run("node", ["scripts/package.ts", release])).toBe(true);
  expect(tarballs()).toHaveLength(packages.size);
});
afterAll(() => rmSync(scratch, { recursive: true }));

interface Installed {
  readonly project: Outside;
  readonly node: string;
}

const ways: Record<string, (project: Outside) => string> = {
  "tarballs with npm, on the oldest Node and peers"(project) {
    project.run(
      "npm",
      "install",
      "--ignore-scripts",
      ...tarballs(),
      ...PEERS.map(oldest),
      // Newer clients would want newer peers.
      ...CLIENTS.map((name) => inCatalog(name).replace("@^", "@")),
    );
    const [version, ...others] = new Set(manifests.map(({ engines }) => engines.node.replace(">=", "")));
    expect(others).toEqual([]);
    const prefix = join(scratch, "node");
    project.run(
      "micromamba",
      "create",
      "-y",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      `nodejs=${version}`,
    );
    return join(prefix, "bin", "node");
  },
  "tarballs with pnpm"(project) {
    project.run("pnpm", "add", "--ignore-scripts", ...tarballs(), ...[...PEERS, ...CLIENTS].map(inCatalog));
    return process.execPath;
  },
  "a git URL with pnpm"(project) {
    const url = `git+${pathToFileURL(join(scratch, "repository"))}`;
    // What is in the work tree, committed or not, and also where the checkout is not a repository.
    commitWorkTree(join(scratch, "repository"));
    const wanted = ["core", "apps", "langchain", "vercel-ai", "mcp", "testing", "dashboard", "cli"];
    const allowed = wanted.map((name) => `  "@ac4a/${name}@${url}": true\n`);
    project.write("pnpm-workspace.yaml", `strictDepBuilds: false\nallowBuilds:\n${allowed.join("")}`);
    project.run(
      "pnpm",
      "add",
      ...wanted.map((name) => `${url}#path:packages/${name}`),
      ...[...PEERS, ...CLIENTS].map(inCatalog),
    );
    return process.execPath;
  },
};

function commitWorkTree(repository: string): void {
  const git = (...args: string[]) => expect(run("git", args)).toBe(true);
  git("init", "-q", "--bare", "-b", "main", repository);
  const here = [
    `--git-dir=${repository}`,
    `--work-tree=${root}`,
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@ac4a.test",
  ];
  git(...here, "add", "-A");
  git(...here, "commit", "-q", "-m", "Snapshot");
}

describe.each(Object.entries(ways))("installed from %s", (way, install) => {
  let installed: Installed;
  beforeAll(() => {
    const project = new Outside(join(scratch, way.replace(/\W+/g, "-")));
    installed = { project, node: install(project) };
  }, 1_200_000);

  test("the README's first example runs", () => {
    const { project, node } = installed;
    project.write("first.ts", examplesIn(readFileSync(join(root, "README.md"), "utf8"))[0]?.code ?? "");
    expect(project.run(node, "first.ts")).toBe("read Calendar:Year(2026)::Month(7)::Day(1..3)\n");
  });

  test("the main job runs in both frameworks as it does in the workspace", () => {
    const { project, node } = installed;
    project.copyExamples("agents", "demo", "flight-booking");
    const verdicts = (transcript: string) => transcript.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "");
    const expected = project.run(
      process.execPath,
      "--conditions=@ac4a/source",
      join(root, "examples/demo/main.ts"),
    );
    expect(expected).toMatch(/LangChain.*AI SDK/s);
    expect(verdicts(project.run(node, "demo/main.ts"))).toBe(verdicts(expected));
  });

  test("the MCP gateway answers a client, and ends with its input", () => {
    const { project, node } = installed;
    project.write("ac4a.config.ts", CONFIG);
    const args = ["node_modules/@ac4a/cli/dist/bin.js", "mcp", "--principal", "ann", "--", "unused"];
    const script = `const gateway = require("node:child_process").spawn(process.execPath, ${JSON.stringify(args)});
      gateway.stdout.once("data", (reply) => { console.log(String(reply)); gateway.stdin.end(); });
      gateway.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\\n');`;
    expect(JSON.parse(project.run(node, "--input-type=commonjs", "-e", script))).toMatchObject({
      id: 1,
      result: {},
    });
  });

  test("the CLI stores a grant, and its dashboard serves that to the holder of its token", async () => {
    const { project, node } = installed;
    const bin = "node_modules/@ac4a/cli/dist/bin.js";
    expect(project.run("node_modules/.bin/ac4a", "--help")).toContain("dashboard");
    project.write("ac4a.config.ts", CONFIG);
    project.run(node, bin, "grant", "ann", "use Tool:Name(deploy)");
    expect(JSON.parse(project.run(node, bin, "grants", "ann", "--json"))).toMatchObject([
      { permission: "use Tool:Name(deploy)" },
    ]);

    const server = spawn(node, [bin, "dashboard", "--port", "0"], {
      cwd: project.folder,
      env: project.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void server.kill());
    let url = "";
    for await (const line of createInterface(server.stdout)) {
      url = /http:\S+/.exec(line)?.[0] ?? "";
      if (url) break;
    }
    const token = /token=([\w-]+)/.exec(url)?.[1];
    const grants = new URL("/api/grants?principal=ann", url);
    expect((await fetch(grants)).status).toBe(401);
    expect(await (await fetch(grants, { headers: { authorization: `Bearer ${token}` } })).text()).toContain(
      "Tool:Name(deploy)",
    );
    expect(await (await fetch(url)).text()).toContain("<script");
  });
});

test("the browser and kernel packages load as installed, and the kernel's eBPF program comes compiled", () => {
  const project = new Outside(join(scratch, "enforcers"));
  project.run(
    "npm",
    "install",
    "--ignore-scripts",
    ...globSync(join(release, "ac4a-{core,apps,browser,kernel}-*")),
  );
  project.write(
    "load.ts",
    `import { guardBrowser } from "@ac4a/browser";
     import { confine } from "@ac4a/kernel";
     console.log(typeof guardBrowser, typeof confine);`,
  );
  expect(project.run(process.execPath, "load.ts")).toBe("function function\n");
  const object = join(project.folder, "node_modules/@ac4a/kernel/dist/enforcer.bpf.o");
  expect(readFileSync(object).toString("latin1", 0, 4)).toBe("\x7fELF");
});

const CONFIG = `import { byName } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";
export default { apps: [], store: sqliteStore("cli.db"), tools: { deploy: byName } };`;

test("no package needs the workspace's catalog, which an install from git cannot read", () => {
  const ranges = manifests.flatMap((each) =>
    Object.values({ ...each.dependencies, ...each.peerDependencies }),
  );
  expect(ranges).not.toContain("catalog:");
});

test.each([...packages.keys()])("publint and attw accept the tarball of %s", (name) => {
  const [tarball = ""] = globSync(join(release, `ac4a-${name}-*.tgz`));
  expect(run("publint", ["run", "--strict", tarball])).toBe(true);
  if (packages.get(name)?.exports)
    expect(run("attw", ["--profile", "esm-only", "--quiet", tarball])).toBe(true);
});
