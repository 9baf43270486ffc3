import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { PermissionSet, parsePermission, SpecError } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { filesApp } from "../files/files-app.ts";
import { scratchFolder } from "../test/scratch.ts";
import { shellApp } from "./shell-app.ts";

const Shell = shellApp();
const apps = [Shell, filesApp({ cwd: "/w/app" })];
const isUnclear = (line: string) =>
  new PermissionSet(apps).missing(Shell.run.Command(line)).some(({ path }) => path[0]?.name === "Line");
const needs = (line: string) =>
  new PermissionSet(apps)
    .missing(Shell.run.Command(line))
    .map(
      ({ action, path }) =>
        `${path[0]?.name === "Variable" ? "set" : action} ${path[0]?.value.replace(/".*"/, (text) => JSON.parse(text))}`,
    )
    .map((need) => need.replace(/sha256:.*/, "…"));

test.each([
  [`g\\it  "l"'og' \\\n -n 3 # ; rm b`, ["run =git log -n 3"]],
  ["a | b && c || d; e & f\n! g", [..."abcdefg"].map((name) => `run =${name}`)],
  ["if a; then (b); elif c; then { d; }; else e; fi", [..."abcde"].map((name) => `run =${name}`)],
  ['a "$(b `c`)" <(d)', ['run =a "$(b `c`)" <(d)', "run =b `c`", "run =c", "run =d"]],
  ["a <<E\n`b` $(c)\nE", ["run =a", "run =a <<<…", "run =b", "run =c"]],
  ["a <<'E'\n`b`\nE\nc <<< $(d)", ["run =a", "run =a <<<…", "run =c", "run =c <<<…", "run =d"]],
  ["command -p a x; exec b", ["run =command -p a x", "run =a x", "run =exec b", "run =b"]],
  ["(cd b); a $(cd c) > o", ["run =cd b", "run =a $(cd c)", "run =cd c", "write /w/app/o"]],
  ["a &&\\\n  ~/bin/b", ["run =a", "run =~/bin/b"]],
  ['a "x y" "" HEAD~1 *.ts "*"', ["run =a 'x y' '' HEAD~1 *.ts '*'"]],
  ["a < i >> o 2>&1 3> /dev/null", ["run =a", "read /w/app/i", "write /w/app/o"]],
  ["{ a; } <> '~'", ["run =a", "read /w/app/~", "write /w/app/~"]],
  ["cd b && a > o", ["run =cd b", "write /w/app/b/o", "run =a"]],
  ["cd b; a > o", ["run =cd b", "write /w/app/b/o", "write /w/app/o", "run =a"]],
  ["A=1 a; export B='x y'", ["run =a", "set A=1", "set B='x y'"]],
  ["while a; do b; done; case $x in y) c;; esac; [[ -f $(d) ]]", [..."abcd"].map((name) => `run =${name}`)],
  [`a "$(cat <<'E'\n$(b)\nE\n)"`, ["run =a '$(b)'"]],
  ["echo a | python", ["run =echo a", "run =python", "run =python <<<…"]],
  ["# nothing", ["run =:"]],
  ["[ -f x ] && command -v git", ["run ='[' -f x ']'", "run =command -v git"]],
  ["a > o; cd b; c &> /w/log", ["run =a", "write /w/app/o", "run =cd b", "run =c", "write /w/log"]],
])("%j needs %j", (line, expected) => {
  expect(needs(line).sort()).toEqual(expected.toSorted());
});

test.each([
  '[ -f "$HOME/a" ]',
  '[ "$a" = "$b" ]',
  "[ $? -eq 0 ]",
  "test -d ~/a",
  'printf "Hello $USER"',
  "wait $!",
  "a $((60 * 60))",
  ...["X:-none", "X:-$HOME/a", "#X", "f%.txt", "f##*/", "PIPESTATUS[0]"].map((inside) => `a \${${inside}}`),
])("%s is one command, since it can run no other", (line) => {
  expect(needs(line)).toHaveLength(1);
});

test.each([
  ...["X:-$(b)", "X:y", "X[y]", "!X", "X@P", "PATH:=."].map((inside) => `a \${${inside}}`),
  ...["[ $x ]", '[ "$@" ]', '[ "$x" "$y" ]', '[ -v "a$y" ]', "[ -v 'x[$(b)]' ]", "[[ x -eq 1 ]]"],
  ...[
    'printf "$x" PATH .',
    "printf -v PATH .",
    "command export PATH",
    "PATH=. git log",
    "for PATH in .; do a; done",
  ],
  ...["jobs -x eval a", "exec -a a b", "eval a", "a() { b; }", "$x log", "{rm,b}", "env $x", "timeout $x a"],
  ...["git push\r\n", "\ufeffgit push", "a &> o rm b", "a $'\\' ; rm b ; #'", 'a "$\\\n(b)"', "a '\n' b\\"],
  ...["a $((x))", "a $[x]", "a <<E\n$[x]\nE", "{ sh; } <<< a", 'sh -c "a \'b"'],
  ...[
    "a > $x",
    "a > *",
    "a >& b",
    "builtin cd b; a > o",
    "cd -; a > o",
    "a > /dev/tcp/ok.test/80",
    "a > /dev/stdout",
  ],
])("%j may do more than it shows, so the whole line is a need", (line) => {
  expect(isUnclear(line)).toBe(true);
  for (const need of new PermissionSet(apps).missing(Shell.run.Command(line)))
    expect(String(parsePermission(apps, String(need)))).toBe(String(need));
});

test("a long line is told from another by its digest", () => {
  const [a, b] = ["a", "b"].map((end) => Shell.run.Command(`eval ${"x ".repeat(500)}${end}`));
  const held = new PermissionSet(apps, [
    ...new PermissionSet(apps).missing(a ?? []).map(String),
    "run Shell:Command(?)",
  ]);
  expect([held.covers(a ?? []), held.covers(b ?? [])]).toEqual([true, false]);
});

test.each([
  ["a 'b", "syntax error"],
  ["a $(b &&)", "syntax error"],
  ["a\0b", "NUL"],
  [`${"a $(".repeat(3000)}${")".repeat(3000)}`, "cannot be checked"],
  [`${"nohup ".repeat(100)}a`, "nesting"],
])("line %# is refused with the reason", (line, reason) => {
  expect(() => needs(line)).toThrow(reason);
  expect(() => needs(line)).toThrow(SpecError);
});

test.each([
  ["git *", "leave out the *"],
  ["cd a && ls", "one command"],
  ["ls > a", "one command"],
  ["ls # a", "one command"],
  ["CI=1 npm test", "one command"],
])("a grant of %s is an error", (command, cause) => {
  expect(() => parsePermission(apps, `run Shell:Command(${command})`)).toThrow(cause);
});

test.each([
  ["git $(a)", true],
  ["git pus[h]", true],
  ["git {push,}", true],
  ["git $'push'", true],
  ["git log $x", false],
  ["git 'p*'", false],
])("a rule about git push meets %s: %s", (line, meets) => {
  const [rule] = parsePermission(apps, "run Shell:Command(git push)").steps;
  const need = Shell.run.Command(line)[0]?.steps[0];
  expect(Boolean(rule?.node.domain.intersect(rule.items?.[0], need?.items?.[0]))).toBe(meets);
});

// With no / and no . in a line, it can reach only the two stand-in programs and its own scratch folder.
const BITS = [
  ..." \n\t\r;&|<>()'\"`\\$#{},*!=-",
  "a",
  " b ",
  "; b ",
  " x",
  "$(b)",
  "$(",
  "\\\n",
  "<<E\n",
  "\nE\n",
  "2>",
];
const noise = fc.string({ unit: fc.constantFrom(...BITS), maxLength: 5 });
const FORMS = [
  "a %%",
  'a "%"%',
  "a '%'%",
  "a $(b %)%",
  "a `b %`%",
  "a <<E\n%\nE\n%",
  `a "$(b <<'E'\n%\nE\n)"%`,
];
const lines = fc
  .tuple(fc.constantFrom(...FORMS), noise, noise)
  .map(([form, ...fill]) => form.replace(/%/g, () => fill.shift() ?? ""));

test.each(["/bin/bash", "/bin/sh"])(
  "%s runs no program and writes no file beyond a line's needs",
  async (shell) => {
    const root = scratchFolder();
    const [cwd, bin, log] = [`${root}/work`, `${root}/bin`, `${root}/log`];
    const Files = filesApp({ cwd });
    mkdirSync(bin);
    for (const name of ["a", "b"]) {
      writeFileSync(`${bin}/${name}`, `#!/bin/sh\nprintf '%s\\0' ${name} "$@" > "${log}/$$"`, {
        mode: 0o755,
      });
    }
    let ran = 0;
    const property = fc.property(lines, (line) => {
      try {
        needs(line);
      } catch (error) {
        expect(error).toBeInstanceOf(SpecError);
        return;
      }
      const needed = Shell.run.Command(line);
      for (const need of needed) expect(parsePermission(apps, String(need)).steps).toEqual(need.steps);
      if (isUnclear(line)) return;
      const steps = needed.flatMap((need) => (need.path[0]?.name === "Command" ? need.steps : []));
      for (const folder of [cwd, log]) {
        rmSync(folder, { recursive: true, force: true });
        mkdirSync(folder);
      }
      // The extra pipe stays open until the programs in the background have ended too.
      const stdio = ["ignore", "ignore", "ignore", "pipe"] as const;
      spawnSync(shell, ["-c", line], { cwd, env: { PATH: bin }, stdio: [...stdio], timeout: 10_000 });
      for (const record of readdirSync(log)) {
        const words = readFileSync(`${log}/${record}`, "utf8").split("\0").slice(0, -1);
        const seen = Shell.run.Command(words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" "));
        const item = seen[0]?.steps[0]?.items?.[0];
        expect(
          steps.some(({ node, items }) => node.domain.intersect(items?.[0], item)),
          String(words),
        ).toBe(true);
        ran++;
      }
      const held = new PermissionSet([Shell, Files], needed);
      for (const file of readdirSync(cwd)) expect(held.covers(Files.write.Path(file)), file).toBe(true);
    });
    await fc.assert(property, { numRuns: 400 });
    expect(ran).toBeGreaterThan(100);
  },
);
