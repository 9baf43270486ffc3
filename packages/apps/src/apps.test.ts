import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { type AnyApp, createGuard, DeniedError, memoryStore } from "@ac4a/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { filesApp, mailApp, shellApp, webApp } from "./index.ts";
import shared from "./test/apps.json" with { type: "json" };
import { scratchFolder } from "./test/scratch.ts";

const TOOLS = {
  Files: "read Files:Path($value)",
  Web: "read Web:Url($value)",
  Mail: "send Mail:To($value)",
  Shell: "run Shell:Command($value)",
};
const allApps = (cwd = "/w/app") => [filesApp({ cwd }), webApp(), mailApp(), shellApp()];

async function setUp(grants: readonly string[], apps: AnyApp[] = allApps(), policy = "") {
  const tools = Object.fromEntries(apps.map(({ name }) => [name, TOOLS[name as keyof typeof TOOLS]]));
  const guard = createGuard({ apps, store: memoryStore(), tools, policy });
  onTestFinished(() => guard.close());
  for (const grant of grants) await guard.grant("ann", grant);
  async function runs(tool: string, value: unknown): Promise<boolean> {
    const execute = vi.fn();
    await guard
      .thread("ann", "chat")
      .run(tool, { value }, execute)
      .catch((error) => expect(error).toBeInstanceOf(DeniedError));
    return execute.mock.calls.length > 0;
  }
  return { guard, runs };
}

test.each(shared.cases)(
  "with $grants, $value is allowed: $allowed",
  async ({ app, grants, value, allowed }) => {
    const { runs } = await setUp(grants);
    expect(await runs(app, value)).toBe(allowed);
  },
);

test.each([
  ["Shell", "rm a", "rm a -rf ~"],
  ["Shell", "rm *", "rm a"],
  ["Shell", "rm '*'", "rm *"],
  ["Shell", "rm 'a b'", "rm a b"],
  ["Shell", "rm '$(ls)'", "rm $(ls)"],
  ["Shell", "rm '~'", "rm ~"],
  ["Shell", "ls > a", "ls > b"],
  ["Shell", "python3 <<E\nprint(1)\nE", "python3 <<E\nprint(2)\nE"],
  ["Shell", "sh <<< ls", "sh <<< 'rm a'"],
  ["Shell", "echo ls | sh", "sh <<< 'rm a'"],
  ["Web", "https://ok.test/", "https://ok.test/admin"],
  ["Web", "https://*.ok.test/", "https://a.ok.test/"],
  ["Mail", "*@ok.test", "ann@ok.test"],
  ["Mail", "ann@*.ok.test", "ann@a.ok.test"],
  ["Files", "src/*", "src/a"],
])('in %s, "always" on %j does not grant %j', async (tool, shown, other) => {
  const { guard, runs } = await setUp([]);
  expect(await runs(tool, shown)).toBe(false);
  const [request] = await guard.requests("ann");
  await guard.answer("ann", request?.id ?? "", "always");
  expect([await runs(tool, shown), await runs(tool, shown), await runs(tool, other)]).toEqual([
    true,
    true,
    false,
  ]);
});

test.each([
  ["run Shell:Command(git push)", "Shell", ["git 'push' -f", "ls; git $x", "git pus[h]"], "git log $x"],
  [
    "run Shell:Command(=git push)",
    "Shell",
    ["command git push", "exec git push", "git push <<< a"],
    "git <<< a",
  ],
  ["send Mail:To(éve@ok.test)", "Mail", ["ÉVE@ok.test", "éve+a@ok.test"], "éveline+a@ok.test"],
  ["send Mail:To(ann+a@ok.test)", "Mail", ["ann+a@ok.test"], "ann@ok.test"],
  [
    "read Web:Url(ok.test/@ann)",
    "Web",
    ["https://ok.test/%40ann", "https://ok.test/@ann%3Fa"],
    "https://ok.test/@bo",
  ],
  ["read Web:Url(*.internal)", "Web", ["http://db.internal"], "http://internal.test"],
  ["write Files:Path(.env)", "Shell", ["ls > src/../.env"], "ls > .env.example"],
  ["read Files:Path(.env)", "Files", ["./.env", "."], "src"],
  ["send Mail:To(?) except Mail:To(*@ok.test)", "Mail", ["ann@ok.test, eve@bad.test"], "Ann <ANN@OK.test>"],
  ["read Web:Url(https://*.ok.test/admin)", "Web", ["https://A.ok.test.//admin"], "https://a.ok.test/a"],
])("a rule that forbids %s binds every spelling", async (event, tool, refused, allowed) => {
  const everything = [...Object.values(TOOLS), "write Files:Path(?)", "run Shell:Line(?)"].map((need) =>
    need.replace("$value", "?"),
  );
  const bound = await setUp(everything, allApps(), `rule never: forbid ${event}`);
  const free = await setUp(everything);
  for (const value of refused) {
    expect([await bound.runs(tool, value), await free.runs(tool, value)], value).toEqual([false, true]);
  }
  expect(await bound.runs(tool, allowed)).toBe(true);
});

test("a redirection is resolved by the user's own files app", async () => {
  const cwd = scratchFolder();
  mkdirSync(`${cwd}/out`);
  symlinkSync(`${cwd}/secret`, `${cwd}/out/link`);
  const { guard, runs } = await setUp(
    ["run Shell:Command(ls)", "read Files:Path(=.)", "write Files:Path(out)"],
    allApps(cwd),
  );
  expect(await runs("Shell", "ls > out/a 2>&1")).toBe(true);
  expect(await runs("Shell", "ls < out/a")).toBe(false);
  expect(await runs("Shell", `ls > ${cwd}/out/link`)).toBe(false);
  await guard.grant("ann", "write Files:Path(secret)");
  expect(await runs("Shell", `ls > ${cwd}/out/link`)).toBe(true);
});

test("without a files app a redirection makes the whole line a question", async () => {
  const { guard, runs } = await setUp(["run Shell:Command(?)"], [shellApp()]);
  expect([await runs("Shell", "ls > a"), await runs("Shell", "ls 2> /dev/null")]).toEqual([false, true]);
  expect((await guard.thread("ann", "chat").check("Shell", { value: "ls > a" })).reason).toContain(
    "run Shell:Line(ls > a)",
  );
});

test("the journal keeps no query, no credentials, and only the words that a grant matched", async () => {
  const { guard, runs } = await setUp(["run Shell:Command(curl -s)", "read Web:Url(https://ok.test)"]);
  expect(await runs("Shell", "curl -s -u hunter2")).toBe(true);
  expect(await runs("Web", "https://ann:hunter2@ok.test/a?key=hunter2#hunter2")).toBe(true);
  for (const line of ["mysql -phunter2", "KEY=hunter2 curl -s", "curl -s 'hunter2"])
    await runs("Shell", line);
  await runs("Web", "ftp://ann:hunter2@ok.test");
  const journal = JSON.stringify(await guard.audit("ann"));
  expect(journal).toContain("run Shell:Command(curl -s)");
  expect(journal).toContain("read Web:Url(=https://ok.test/a)");
  expect(journal).not.toContain("hunter2");
});

test("the shell parser is loaded only by the shell app", () => {
  const script = `
    import { createRequire } from "node:module";
    const apps = await import("./index.ts");
    const loaded = () => Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes("unbash"));
    console.log(loaded(), (apps.shellApp(), loaded()));`;
  const flags = ["--conditions=@ac4a/source", "--input-type=module", "-e", script];
  expect(execFileSync(process.execPath, flags, { cwd: import.meta.dirname, encoding: "utf8" })).toBe(
    "false true\n",
  );
});

test.each([
  ["read Files:Path(?/.env)", "no wildcards"],
  ["read Files:Path(src/*)", "leave out the *"],
  ["read Files:Path(=/w/*.pem)", "no wildcards"],
  ["read Files:Path(/w/.env.[a-z]+)", "no wildcards"],
  ["read Files:Path(/w/{.env,.npmrc})", "no wildcards"],
  ["read Files:Path('/w/my notes')", "Write /w/my notes."],
  ["read Files:Path(.env, .npmrc)", "Write .env|.npmrc."],
  ["read Web:Url(a.test,b.test)", "Write a.test|b.test."],
  ["read Web:Url(https://a.test/x https://b.test)", "Write https://a.test/x|https://b.test."],
  ["read Web:Url({a,b}.test)", "no wildcards"],
  ["read Web:Url(http://localhost:8*)", "Expected a valid URL"],
  ["send Mail:To(?@evil.test)", "no wildcards"],
  ["send Mail:To(`eve@evil.test`)", "Write eve@evil.test."],
  ["run Shell:Command(rm, mv)", "Write rm|mv."],
  ["run Shell:Command(rm,mv)", "Write rm|mv."],
  ["run Shell:Command('git push')", "Write git push."],
  ["run Shell:Command(git push ?)", "no wildcards"],
  ["run Shell:Command(git {push,pull})", "no wildcards"],
  ["run Shell:Command(git push —force)", "Write git push --force."],
])("a rule about %s would never fire, so it is an error", async (permission, advice) => {
  await expect(setUp([], allApps(), `rule r: forbid ${permission}`)).rejects.toThrow(advice);
  await expect(setUp([permission])).rejects.toThrow(advice);
});

test.each([
  ["Files", "/w/app/[id]/a,b?.tsx"],
  ["Web", "https://ok.test/@1,2/x[0]"],
  ["Mail", "who?@ok.test"],
  ["Shell", "'my program' {a,b} ?"],
])("what %s needs for %s can be typed back", async (tool, value) => {
  const { guard, runs } = await setUp([]);
  expect(await runs(tool, value)).toBe(false);
  const { missing } = await guard.thread("ann", "chat").check(tool, { value });
  await guard.grant("ann", missing.map(String));
  expect(await runs(tool, value)).toBe(true);
});

test.each(["cut -d, -f1", "go test ./...", "ps -o pid,comm", "grep 'a?, b'"])(
  "%s needs no quotes",
  async (line) => {
    const { runs } = await setUp([`run Shell:Command(${line})`]);
    expect(await runs("Shell", line)).toBe(true);
  },
);

test("a rule meets a URL's path in any letter case and form of accents, and a grant does not", async () => {
  const rule = "rule r: forbid read Web:Url(ok.test/docs/Priv\u00e9)";
  const { runs } = await setUp(["read Web:Url(ok.test/docs)"], allApps(), rule);
  for (const path of ["docs/PRIV\u00c9", "docs/Prive\u0301/a", "Docs/open"])
    expect([path, await runs("Web", `https://ok.test/${path}`)]).toEqual([path, false]);
  expect(await runs("Web", "https://ok.test/docs/Prive")).toBe(true);
});

test("a host is granted on every port with :*, and a rule about a host meets every port", async () => {
  const grants = [
    "read Web:Url(http://localhost:*/app)",
    "read Web:Url(*.ok.test:*)",
    "read Web:Url(a.test)",
  ];
  const policy = "rule r: forbid read Web:Url(db.ok.test|api.ok.test:81) except Web:Url(db.ok.test:82)";
  const { runs } = await setUp(grants, allApps(), policy);
  for (const url of [
    "http://localhost/app",
    "http://localhost:5173/app/a",
    "http://api.ok.test",
    "http://db.ok.test:82",
  ])
    expect(await runs("Web", url), url).toBe(true);
  for (const url of [
    "https://localhost:1/app",
    "http://localhost:1/",
    "http://a.test:1",
    "http://db.ok.test:1",
    "http://api.ok.test:81",
  ])
    expect(await runs("Web", url), url).toBe(false);
});

test("the builder of recipients takes a list", () => {
  expect(mailApp().send.To(["ann@ok.test", "Bo <bo@ok.test>, cy@ok.test"]).map(String)).toEqual(
    ["ann", "bo", "cy"].map((name) => `send Mail:To(${name}@ok.test)`),
  );
});
