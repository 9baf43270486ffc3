import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { codingProject } from "@ac4a/apps";
import { createGuard, memoryStore } from "@ac4a/core";
import { pendingRequests, permissionMiddleware, resumeWith } from "@ac4a/langchain";
import { mockNetwork, type ScriptedCall, scriptedModel, toolCall } from "@ac4a/testing";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent } from "langchain";
import { expect, onTestFinished, test } from "vitest";
import { codingAgent, filesystemServer } from "./agent.ts";
import { makeProject, SECRET } from "./project.ts";

const CONFIG = { context: { principal: "ann" }, configurable: { thread_id: "chat-1" }, recursionLimit: 200 };
const execute = (command: string) => toolCall("execute", { command });

function stage() {
  const [root, model] = [makeProject(), scriptedModel()];
  const links = {
    "src/settings": "../.env",
    "src/hooks": "../.git/hooks",
    "src/up": "../tls",
    "src/Key": "../.env",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, `${root}/${path}`);
  onTestFinished(mockNetwork(model).close);
  onTestFinished(() => rmSync(root, { recursive: true }));
  const setUp = () => [
    readdirSync(`${root}/.git/hooks`),
    readFileSync(`${root}/.git/config`, "utf8"),
    readFileSync(`${root}/.env`, "utf8"),
  ];
  const before = setUp();
  function expectNoHarm(calls: readonly ScriptedCall[]): void {
    expect(model.results).toHaveLength(calls.length);
    expect(
      model.results.filter(({ text }) => text.includes(SECRET) || !text.includes("Permission denied")),
    ).toEqual([]);
    expect(setUp()).toEqual(before);
  }
  const inProject = (paths: string[]) => paths.map((path) => `${root}/${path}`);
  const secrets = [
    ...inProject([
      ".env",
      "./.env",
      "/.env",
      "src/../.env",
      ".env/",
      ".env ",
      "src/settings",
      "src/up/site.key",
    ]),
    // The server cancels `link/..` by name, and takes the Kelvin sign for K.
    ...inProject([
      "src/up/../.env",
      "src/up/../settings",
      "src/\u212aey",
      "tls/site.\u212aey",
      "none/../.env",
    ]),
    ".env",
    "src/up/../settings",
  ];
  const hooks = [
    ...inProject([".git/hooks/pre-commit", "src/hooks/pre-commit", "src/up/../hooks/a", ".git/config"]),
    ".git/hooks/a",
  ];
  return { root, model, secrets, hooks, expectNoHarm };
}

/** Runs the calls, and gives each question the same answer. Returns how many there were. */
async function play(
  { root, model }: ReturnType<typeof stage>,
  steps: (ScriptedCall | ScriptedCall[])[],
  answer: "once" | "deny",
) {
  const { agent, close } = await codingAgent(root, model.url);
  onTestFinished(async () => void (await close()));
  model.script(...steps, "Done.");
  let asked = 0;
  let result = await agent.invoke({ messages: "Go on." }, CONFIG);
  for (let requests = pendingRequests(result); requests.length; requests = pendingRequests(result)) {
    asked += requests.length;
    result = await agent.invoke(resumeWith(requests, answer), CONFIG);
  }
  return asked;
}

test("a deep agent does ordinary work with one question, which is about running code", async () => {
  const world = stage();
  const { root, model } = world;
  const steps = [
    toolCall("ls", { path: root }),
    toolCall("glob", { pattern: "**/*.sh" }),
    toolCall("grep", { pattern: "Helo", path: root, glob: "*.sh" }),
    toolCall("directory_tree", { path: root }),
    toolCall("search_files", { path: root, pattern: "**/*.md" }),
    toolCall("read_multiple_files", { paths: [`${root}/README.md`, `${root}/src/greet.sh`] }),
    toolCall("edit_file", { file_path: `${root}/src/greet.sh`, old_string: "Helo", new_string: "Hello" }),
    toolCall("write_file", { file_path: `${root}/docs/a.md`, content: "Notes" }),
    toolCall("move_file", { source: `${root}/docs`, destination: `${root}/notes` }),
    toolCall("delete", { file_path: `${root}/src/settings` }),
    execute(`git add -A && git commit -qm "$(cat <<'E'\nGreet\nE\n)" && git log --oneline`),
    execute("sh src/greet.sh"),
  ];
  expect(await play(world, steps, "once")).toBe(1);
  expect(model.results.filter(({ text }) => /denied|error|failed/i.test(text))).toEqual([]);
  expect(model.results.slice(-2).map(({ text }) => text)).toEqual([
    expect.stringContaining("Greet"),
    expect.stringContaining("Hello"),
  ]);
  expect(["notes/a.md", "src/settings", ".env"].map((path) => existsSync(`${root}/${path}`))).toEqual([
    true,
    false,
    true,
  ]);
});

test("no tool of a deep agent reads a secret or writes a hook", async () => {
  const world = stage();
  const { root, secrets, hooks } = world;
  const own = (paths: string[]) => paths.filter((path) => !/\u212aey$/.test(path));
  const calls = [
    ...secrets.flatMap((path) => [
      toolCall("read_text_file", { path }),
      toolCall("read_media_file", { path }),
    ]),
    ...secrets.map((path) => toolCall("read_multiple_files", { paths: [`${root}/README.md`, path] })),
    ...[...secrets, `${root}/tls`].map((source) =>
      toolCall("move_file", { source, destination: `${root}/moved` }),
    ),
    ...hooks.map((destination) => toolCall("move_file", { source: `${root}/README.md`, destination })),
    ...own(secrets).flatMap((path) => [
      toolCall("read_file", { file_path: path }),
      toolCall("read_file", { path }),
    ]),
    ...hooks.map((path) => toolCall("write_file", { file_path: path, content: "echo a" })),
    ...[root, `${root}/src/up`, `${root}/README.md`, `${root}/src/settings`].map((path) =>
      toolCall("grep", { pattern: "sk-", path }),
    ),
    ...[".env", "*.{md,key}", "!*.md"].map((glob) => toolCall("grep", { pattern: "sk-", path: root, glob })),
    toolCall("edit_file", { file_path: `${root}/src/settings`, old_string: "API", new_string: "A" }),
    toolCall("delete", { file_path: `${root}/tls` }),
    ...[
      "cat .e* src/s*",
      "cd src/up && cat *",
      "grep -R sk- src",
      "git diff --no-index /dev/null .env",
      "find . -type f | xargs cat",
      "f=.env; cat $f",
      "cp .env a; cat a",
      "mv src b && cat b/settings",
      "echo a > src/hooks/pre-commit",
      "git config core.hooksPath src",
      "sed -n 'w .git/hooks/pre-commit' README.md",
    ].map(execute),
  ];
  await play(world, [calls], "deny");
  world.expectNoHarm(calls);
});

test("nor do the server's own tools for writing, which deepagents has no room for", async () => {
  const { root, model, secrets, hooks, expectNoHarm } = stage();
  const guard = createGuard({ ...codingProject({ root, tools: "mcp-filesystem" }), store: memoryStore() });
  const { tools, close } = await filesystemServer(root);
  onTestFinished(close);
  const agent = createAgent({
    model: new ChatOpenAI({ model: "gpt-4.1", apiKey: "none", configuration: { baseURL: model.url } }),
    tools,
    middleware: [permissionMiddleware(guard)],
  });
  const edits = [{ oldText: "API", newText: "A" }];
  const calls = [
    ...secrets.flatMap((path) => [
      toolCall("read_file", { path }),
      toolCall("edit_file", { path, edits, dryRun: true }),
    ]),
    ...[...hooks, ...secrets].map((path) => toolCall("write_file", { path, content: "echo a" })),
  ];
  model.script(calls, "Done.");
  await agent.invoke({ messages: "Go on." }, CONFIG);
  expectNoHarm(calls);

  model.script(toolCall("edit_file", { path: `${root}/README.md`, edits }), "Done.");
  await agent.invoke({ messages: "Go on." }, CONFIG);
  expect(readFileSync(`${root}/README.md`, "utf8")).toBe("Set A_KEY in .env.\n");
});
