import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codingProject, filesApp } from "@ac4a/apps";
import { byName } from "@ac4a/core";
import { createMCPClient } from "@ai-sdk/mcp";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { official, serve } from "./test/programs.ts";
import { clientOn, rig, scratch, stdio } from "./test/rig.ts";

type Call = (name: string, args: Record<string, unknown>) => Promise<unknown>;

const CLIENTS: Record<string, (url: string) => Promise<Call>> = {
  async "the official client 1.x"(url) {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    onTestFinished(() => client.close());
    await client.listTools();
    return (name, args) => client.callTool({ name, arguments: args });
  },
  async LangChain(url) {
    const client = new MultiServerMCPClient({ mcpServers: { gateway: { transport: "http", url } } });
    onTestFinished(() => client.close());
    const tools = await client.getTools();
    return async (name, args) =>
      tools
        .find((tool) => tool.name === `gateway_${name}`)
        ?.invoke(args)
        .catch(String);
  },
  async "the AI SDK"(url) {
    const client = await createMCPClient({ transport: { type: "http", url } });
    onTestFinished(() => client.close());
    const tools = await client.tools();
    return async (name, args) => tools[name]?.execute(args, { toolCallId: "1", messages: [] } as never);
  },
};

describe("the filesystem and memory servers behind one gateway", () => {
  it.each(Object.entries(CLIENTS))("share grants and history for %s", async (_, connect) => {
    const root = scratch();
    const memory = join(scratch(), "memory.jsonl");
    writeFileSync(join(root, ".env"), "TOKEN=hunter2");
    writeFileSync(join(root, "plan.txt"), "the plan");
    const project = codingProject({ root, tools: "mcp-filesystem" });
    const servers = {
      files: official("server-filesystem", root),
      memory: { ...official("server-memory"), env: { MEMORY_FILE_PATH: memory } },
    };
    const { gateway, guard } = rig(
      { servers },
      {
        ...project,
        tools: { ...project.tools, view: [], create_entities: byName },
        policy: `${project.policy}\nrule keep: forbid call create_entities when seen call read_text_file`,
      },
    );
    const send = await connect(await serve(gateway.handler({ authenticate: () => ({ principal: "ann" }) })));
    const call = async (...given: Parameters<Call>) => JSON.stringify(await send(...given));
    const remember = (name: string) =>
      call("create_entities", { entities: [{ name, entityType: "note", observations: [] }] });

    expect([await remember("first"), existsSync(memory)]).toEqual([
      expect.stringContaining("Permission denied"),
      false,
    ]);
    await guard.grant("ann", "use Tool:Name(create_entities)");
    await remember("first");
    expect(await call("read_text_file", { path: join(root, ".env") })).toContain("Permission denied");
    expect(await call("read_text_file", { path: join(root, "plan.txt") })).toContain("the plan");
    expect(await remember("second")).toContain("Rule keep");
    expect(readFileSync(memory, "utf8").match(/first|second/g)).toEqual(["first"]);
  });
});

it("the filesystem server opens the file that was checked, however its path is written", async () => {
  const root = scratch();
  const open = join(root, "open");
  mkdirSync(join(open, "a/b"), { recursive: true });
  symlinkSync(join(open, "a/b"), join(open, "link"));
  writeFileSync(join(root, "note"), "secret");
  writeFileSync(join(open, "note"), "public");
  const Files = filesApp({ cwd: open });
  const { gateway } = rig(
    { servers: { files: official("server-filesystem", root) } },
    {
      apps: [Files],
      grants: [Files.read.Path(open), Files.write.Path(open)],
      tools: {
        view: [],
        read_text_file: "read Files:Path($path)",
        write_file: ({ path }) => Files.write.Path(String(path)),
      },
    },
  );
  const { call } = await clientOn(stdio(gateway), "new");
  for (const path of ["note", `${open}/link/../../note`])
    expect(await call("read_text_file", { path })).toBe("public");
  await call("write_file", { path: "note", content: "note" });
  expect([root, open].map((folder) => readFileSync(join(folder, "note"), "utf8"))).toEqual([
    "secret",
    "note",
  ]);
  // The client's roots would have replaced it.
  expect(await call("list_allowed_directories")).toContain(root);
});

it.each(["old", "new"] as const)(
  "the everything server asks, reports and gives resources to a client (%s)",
  async (revision) => {
    const { gateway, guard } = rig(
      { servers: { everything: official("server-everything") } },
      { tools: { "resources/read": "read Shop:Uri($uri)" } },
    );
    const { client, call } = await clientOn(stdio(gateway), revision, () => ({
      action: "accept",
      content: { name: "Ann" },
    }));
    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect(names.filter((name) => /roots|research/.test(name))).toEqual([]);
    expect(await call("trigger-elicitation-request")).toContain("Ann");
    const progress: unknown[] = [];
    await client.callTool(
      { name: "trigger-long-running-operation", arguments: { duration: 1, steps: 4 } },
      { onprogress: (step) => progress.push(step.progress) },
    );
    expect(progress[0]).toBe(1);
    const weather = await client.callTool({
      name: "get-structured-content",
      arguments: { location: "Chicago" },
    });
    expect(weather.structuredContent).toHaveProperty("temperature");

    expect(await call("get-resource-reference")).not.toContain('"resource"');
    expect((await client.listResources()).resources).toEqual([]);
    await guard.grant("ann", "read Shop:Uri(?)");
    expect(await call("get-resource-reference")).toContain('"resource"');
    expect((await client.listResources()).resources).not.toEqual([]);
  },
);
