// Runs generated lines of the real programs under strace, and holds what they did against their needs.
import { spawnSync } from "node:child_process";
import { cpSync, lstatSync, lutimesSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { createGuard, memoryStore, PermissionSet } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Disk } from "../../files/disk.ts";
import { filesApp } from "../../files/files-app.ts";
import type { FileAction } from "../../files/path-value.ts";
import { GIT_ENV, git, putFiles, scratchProject } from "../../test/project.ts";
import { shellApp } from "../shell-app.ts";

const LINES_A_FORM = 8;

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

/** `{a|b}` is one of them, and may be nothing. */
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
  find {-L|} D {-maxdepth 1|} {-name P|! -name P|-type f|-name P -o -name P|} {-exec cat '{}' +|-exec grep -r x '{}' ';'|}
  find S {-name P|-type f -name P} {-delete|-exec rm -rf '{}' +|-exec touch '{}' +|-exec sed -i 1d '{}' +}
  find D {-type f|-name P} {\| xargs|-print0 \| xargs -0} {cat|grep -l x|wc -l}
  {mkdir -p|touch|truncate -s 0|rmdir} N
  rm {-f|-rf|} {F|G|S}
  chmod {-R|} u+x {F|S}
  cp {-r|-a|-rL|-rT|} {F|G|S} N
  cp -t lib F
  mv {-T|-f|} {F|S} N
  ln {-s|-sf|-f|-sfn} F N
  git {-C src|--no-pager|} diff {HEAD|--cached|} {-- D|-- F|}
  git diff --no-index {F F|D D}
  git diff --output=N
  git {grep x|grep x -- D|blame a.txt}
  git add {-A|-u|-f D|D|G}
  git commit {-am x|-F F|-m x a.txt}
  git {checkout -- D|checkout -- F|restore D|reset --hard|stash|stash -u|stash -a}
  git {clean -fd|clean -fdx|clean -fX|rm -rf S|mv F N}`
  .trim()
  .split(/\n\s*/);

function generate(form: string): fc.Arbitrary<string> {
  const pieces = form
    .split(/((?<!')\{[^{}]*\})/)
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
        .replace(/(?<=[ =']|-o)[FGDSNP](?= |$)/g, (capital) => {
          const words = WORDS[capital] as string[];
          return words[(picks.pop() ?? 0) % words.length] as string;
        }),
    );
}

type Effect = `${"read" | "write"} ${string}`;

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

test.each(FORMS)("all that %s opens or changes is a need, and a rule about it is met", async (form) => {
  const original = scratchProject(FILES);
  const [root, traces] = [`${dirname(original)}/copy`, `${dirname(original)}/traces`];
  const env = { PATH: "/usr/bin:/bin", HOME: traces, ...GIT_ENV };
  function reset(): void {
    for (const folder of [root, traces]) rmSync(folder, { recursive: true, force: true });
    cpSync(original, root, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => !path.endsWith("/.git/index"),
    });
    // git reads a file that is as new as its index, only to see whether it has changed.
    for (const path of snapshot(root).keys()) lutimesSync(path, 1e9, 1e9);
    git(root, "reset");
    putFiles(root, { "a.txt": "x\nchanged\n", "src/fresh.py": "x\n", "../traces/none": "" });
  }

  let checked = 0;
  for (const [at, line] of fc.sample(generate(form), LINES_A_FORM).entries()) {
    reset();
    const before = snapshot(root);
    const apps = [filesApp({ cwd: root }), shellApp()];
    const check = (policy: string) =>
      createGuard({ apps, store: memoryStore(), tools: { bash: "run Shell:Command($line)" }, policy })
        .thread("ann", "chat")
        .check("bash", { line });
    const { needs } = await check("");
    if (needs.some(({ path }) => path[0]?.name === "Line")) continue;

    const strace = ["-ff", "-y", "-o", `${traces}/of`, "-e", "trace=open,openat,openat2"];
    const { error } = spawnSync("strace", [...strace, at % 2 ? "sh" : "bash", "-c", line], {
      cwd: root,
      env,
      stdio: "ignore",
      timeout: 20_000,
    });
    if (error) throw error;
    const effects = effectsIn(
      readdirSync(traces)
        .map((name) => readFileSync(`${traces}/${name}`, "utf8"))
        .join("\n"),
    );
    const after = snapshot(root);
    for (const path of [...before.keys(), ...after.keys()])
      if (before.get(path) !== after.get(path)) effects.add(`write ${path}`);

    reset();
    for (const effect of effects) {
      const [action, path] = [effect.slice(0, effect.indexOf(" ")), effect.slice(effect.indexOf(" ") + 1)];
      if (!before.has(path) && !(action === "write" && after.has(path))) continue;
      const isFile = lstatSync(path, { throwIfNoEntry: false })?.isDirectory() !== true;
      // Searches and git read the ignore files to know what to skip, and show nothing of them.
      if (action === "read" && /^(?:rg|git)/.test(line) && /ignore$/.test(path)) continue;
      // git looks through the folders of its working tree at any command.
      if (action === "read" && !isFile && line.startsWith("git")) continue;
      const need = Disk.of(apps[0])?.need(action as FileAction, path, { exact: true }) ?? "";
      expect.soft(new PermissionSet(apps, needs).covers(need), `${line}: ${effect}`).toBe(true);
      checked++;
      if (!isFile) continue;
      const { rules } = await check(
        `rule r: forbid ${action} Files:Path(**/${path.slice(dirname(root).length + 1)})`,
      );
      expect.soft(rules, `${line}: ${effect}`).toEqual(["r"]);
    }
  }
  expect(checked).toBeGreaterThan(0);
});
