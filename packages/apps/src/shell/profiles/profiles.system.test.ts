// Runs generated lines of the real programs under strace, and holds what they did against their needs.
import { spawnSync } from "node:child_process";
import {
  lstatSync,
  lutimesSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { createGuard, memoryStore, PermissionSet } from "@ac4a/core";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { Disk } from "../../files/disk.ts";
import { filesApp } from "../../files/files-app.ts";
import type { FileAction } from "../../files/path-value.ts";
import { GIT_ENV, git, putFiles } from "../../test/project.ts";
import { shellApp } from "../shell-app.ts";

const LINES_A_FORM = 20;

const FILES = {
  ".gitignore": "*.log\nbuild/\n!keep.log\n",
  ".ignore": "!.shown\nskipped.txt\n",
  ".hidden": "x\n",
  ".shown": "x\n",
  "a.txt": "x\ny\n",
  "b.json": '{ "x": 1 }\n',
  "skipped.txt": "x\n",
  "keep.log": "x\n",
  "run.log": "x\n",
  "src/a.py": "x\n",
  "src/.cache/b.py": "x\n",
  "src/deep/c.ts": "x\n",
  "src/link": "->../.hidden",
  "lib/a.txt": "z\nx\n",
  "lib/up": "->../src/deep",
  "build/out.ts": "x\n",
  "build/.stamp": "x\n",
};

/** What a capital in a form stands for. Every path stays inside the scratch project. */
const WORDS: Record<string, string[]> = {
  F: ["a.txt", "./b.json", "src/a.py", "src/link", "lib/up/c.ts", "lib/up/../a.py", ".hidden", "'lib'/a.txt"],
  G: ["*.txt", "src/*", ".h*", "*/a.*", "{a.txt,b.json}", "lib/up/*", "[ab].*", "?.txt"],
  D: [".", "src", "src/", "lib", "lib/up", "lib/up/", "build", "src/deep/.."],
  S: ["src", "lib", "lib/up", "lib/up/", "build", "src/."],
  N: ["new", "src/new", "lib/up/new", "a.txt", "src/link", "lib", "lib/up"],
  P: ["'*.py'", "'*.t*'", "'.*'", "a.txt", "deep", "'*'"],
};

/** `{a|b}` is one of them, and may be nothing. `@` is find's `{}`. */
const FORMS = String.raw`
  cat {-n|-A|--|} F G
  {tac|rev|nl -ba|wc -l|od -c|hexdump -C|strings|base64|md5sum|sha256sum|file|fold -w 5|column -t|xxd|cut -d, -f1} F
  {head|tail} {-n 1|-n1|-1|-c 2|--lines=1|} G F
  {paste|cmp|comm|diff -u} F F
  diff {-r|-rq|} D D
  sort {-u|-k 1|-t, -k1|} {-o N|-oN|--output=N|} F
  {uniq|uniq -c|xxd} F N
  jq {-r|-c|} . F
  echo x {>|>>|\| tee|\| tee -a} N
  wc < F
  cd S {&&|;} cat {a.txt|../a.txt|*|c.ts} > out
  {timeout 5|env|nice -n 1|nohup|command} cat F
  sh -c 'cd src; cat *'
  sed {-n|-E|-s|} {p|s/x/y/g|'1r a.txt'|'w new'|'s/x/y/w new'|-e 1d -e 'R b.json'|'/[xy]/!d;$a w b'} F
  sed {-i|-i.bak|--in-place|-ni} s/x/y/ {F|G}
  awk {-F,|-v a=1|} '/x/' F G
  ls {-la|-R|-d|-RL|} {D|G|}
  {tree|tree -a -L 2|du -s|stat} D
  grep {-n|-c|-A 1|-e y -e|-f a.txt -e} x F G
  grep {-r|-R|-rn} {--include=P|--exclude=P|} {--include=P|--exclude=P|--exclude-dir=P|} x {D|}
  grep {-r|-R} x G {--include P|}
  rg {--hidden|-u|-uu|-L|--no-ignore|--max-depth 1|} x D
  rg {-g P|-g '!'P|-t py|-tts|-t txt} {-g P|-g '!'P|--hidden|} x D
  rg {--files|-n x} G
  find {-L|} D {-maxdepth 1|} {-name P|! -name P|-type f|-name P -o -name P|} {-exec cat @ +|-exec grep -r x @ ';'|}
  find S {-name P|-type f -name P} {-delete|-exec rm -rf @ +|-exec touch @ +|-exec sed -i 1d @ +}
  find D {-type f|-name P} {\| xargs|-print0 \| xargs -0} {cat|grep -l x|wc -l}
  {mkdir -p|touch|truncate -s 0|rmdir} N
  rm {-f|-rf|} {F|G|S}
  chmod {-R|} u+x {F|S}
  cp {-r|-a|-rT|} {F|G|S} N
  cp -t lib F
  mv {-T|-f|} {F|S} N
  ln {-s|-sf|-f|-sfn} F N
  git {-C src|--no-pager|} diff {HEAD|--cached|} {-- D|-- F|}
  git diff --no-index {F F|D D}
  git diff --output={new|src/new}
  git {grep x|grep x -- D|blame a.txt}
  git add {-A|-u|-f D|D|G}
  git commit {-am x|-F F|-m x a.txt}
  git {checkout -- D|checkout -- F|restore D|reset --hard|stash|stash -u|stash -a}
  git {clean -fd|clean -fdx|clean -fX|rm -rf S|mv F N}`
  .trim()
  .split(/\n\s*/);

function generate(form: string): fc.Arbitrary<string> {
  const pieces = form
    .split(/(\{[^{}]*\})/)
    .map((piece, at) => (at % 2 ? piece.slice(1, -1).split(/(?<!\\)\|/) : [piece]));
  return fc
    .tuple(
      fc.tuple(...pieces.map((each) => fc.constantFrom(...each))),
      fc.array(fc.noBias(fc.nat(839)), { minLength: 8 }),
    )
    .map(([chosen, picks]) =>
      chosen
        .join("")
        .replaceAll("\\|", "|")
        .replaceAll("@", "{}")
        .replace(/(?<=[ =']|-o)[FGDSNP](?= |$)/g, (capital) => {
          const words = WORDS[capital] as string[];
          return words[(picks.pop() ?? 0) % words.length] as string;
        }),
    );
}

type Effect = `${FileAction} ${string}`;

/** The files that a traced run opened. */
function effectsIn(trace: string): Set<Effect> {
  const effects = new Set<Effect>();
  for (const [, flags = "", path] of trace.matchAll(/^open\w*\((.*)\) += \d+<(.*)>$/gm)) {
    if (!/O_PATH|O_WRONLY/.test(flags)) effects.add(`read ${path}`);
    if (/O_WRONLY|O_RDWR/.test(flags)) effects.add(`write ${path}`);
  }
  return effects;
}

/** Each entry with what a change to it would alter. */
function snapshot(folder: string, into = new Map<string, string>()): Map<string, string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.name === ".git") continue;
    const { mode, mtimeMs, ino } = lstatSync(path);
    into.set(path, entry.isDirectory() ? `${mode} ${ino}` : `${mode} ${ino} ${mtimeMs}`);
    if (entry.isDirectory()) snapshot(path, into);
  }
  return into;
}

const scratch = realpathSync.native(mkdtempSync(`${tmpdir()}/ac4a-`));
const [root, traces] = [`${scratch}/app`, `${scratch}/traces`];
const Shell = shellApp();
afterAll(() => rmSync(scratch, { recursive: true }));

/** A repository with one changed file and one new one. */
function makeProject(): void {
  rmSync(root, { recursive: true, force: true });
  putFiles(root, FILES);
  // git reads a file that is as new as its index, only to see whether it has changed.
  for (const path of snapshot(root).keys()) lutimesSync(path, 1e9, 1e9);
  git(root, "init", "--template=");
  git(root, "add", "-A");
  git(root, "commit", "-m", "First");
  putFiles(root, { "a.txt": "x\nchanged\n", "src/fresh.py": "x\n" });
}

function trace(shell: string, line: string): Set<Effect> {
  rmSync(traces, { recursive: true, force: true });
  mkdirSync(traces);
  const args = [
    "-ff",
    "-y",
    "--seccomp-bpf",
    "-o",
    `${traces}/of`,
    "-e",
    "trace=open,openat,openat2",
    shell,
    "-c",
    line,
  ];
  const env = { PATH: "/usr/bin:/bin", HOME: traces, ...GIT_ENV };
  const { error } = spawnSync("strace", args, { cwd: root, env, stdio: "ignore", timeout: 60_000 });
  if (error) throw error;
  return effectsIn(
    readdirSync(traces)
      .map((name) => readFileSync(`${traces}/${name}`, "utf8"))
      .join("\n"),
  );
}

/** What a line does to the project's entries. Afterwards the project is as it was. */
function effectsOf(shell: string, line: string): [FileAction, string][] {
  const before = snapshot(root);
  const effects = trace(shell, line);
  const after = snapshot(root);
  const changed = [...before.keys(), ...after.keys()].filter((path) => before.get(path) !== after.get(path));
  for (const path of changed) effects.add(`write ${path}`);
  if (changed.length || line.startsWith("git")) makeProject();
  return [...effects].flatMap<[FileAction, string]>((effect) => {
    const [action, path] = effect.split(/ (.*)/) as [FileAction, string];
    if (action === "write") return before.has(path) || after.has(path) ? [[action, path]] : [];
    // Searches and git look at folders and ignore files to know what to skip, and show nothing of them.
    const isAside = line.startsWith("git")
      ? isFolder(path) || path.endsWith("ignore")
      : /^rg/.test(line) && path.endsWith("ignore");
    return before.has(path) && !isAside ? [[action, path]] : [];
  });
}

const isFolder = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

test.each(FORMS)("all that %s opens or changes is a need, and meets a rule about it", async (form) => {
  makeProject();
  let checked = 0;
  for (const [at, line] of (await fc.sample(generate(form), { numRuns: LINES_A_FORM })).entries()) {
    const Files = filesApp({ cwd: root });
    const apps = [Files, Shell];
    const check = (policy: string) =>
      createGuard({ apps, store: memoryStore(), tools: { bash: "run Shell:Command($line)" }, policy })
        .thread("ann", "chat")
        .check("bash", { line });
    const { needs } = await check("");
    if (needs.some(({ path }) => path[0]?.name === "Line")) continue;

    const effects = effectsOf(at % 2 ? "sh" : "bash", line);
    const held = new PermissionSet(apps, needs);
    const uncovered = effects.filter(
      ([action, path]) => !held.covers(Disk.of(Files)?.need(action, path, { exact: true }) ?? ""),
    );
    expect.soft(uncovered.join(), `${line} has no need for`).toBe("");

    // A need for a folder covers much, so each file must also be one that the guard knew it would get to.
    const files = effects.filter(([, path]) => !isFolder(path));
    const rules = files.map(
      ([action, path], n) => `rule r${n}: forbid ${action} Files:Path(**${path.slice(scratch.length)})`,
    );
    const met = (await check(rules.join("\n"))).rules;
    expect
      .soft(files.filter((_, n) => !met.includes(`r${n}`)).join(), `${line} meets no rule about`)
      .toBe("");
    checked += effects.length;
  }
  expect(checked).toBeGreaterThan(0);
});
