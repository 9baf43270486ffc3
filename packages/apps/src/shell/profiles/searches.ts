import { IgnoreFiles } from "../../files/ignore-files.ts";
import { nameOf, type Walk } from "../../files/path-value.ts";
import { isSimple, mayMatch, mayMatchLastName } from "../../files/wildcards.ts";
import type { FileNeeds } from "../file-needs.ts";
import type { Invocation } from "../invocation.ts";
import type { FullProfile } from "../profile.ts";
import type { Term } from "../term.ts";
import { depthOf, orHere } from "./file-tools.ts";

/** The endings of the file types of rg that agents ask for. Any other type may be any file. */
const TYPES: Readonly<Record<string, string>> = {
  py: "py pyi",
  ts: "ts tsx cts mts",
  js: "js jsx vue cjs mjs",
  rust: "rs",
  go: "go",
  java: "java jsp jspx properties",
};

/** The operands but for the one that is the pattern. */
function pathsOf(call: Invocation, files: FileNeeds): readonly Term[] {
  if (call.has("-e", "-f", "--files")) return call.operands;
  if (call.operands[0]?.found || call.operands[0]?.isAmongOthers) files.doubt();
  return call.operands.slice(1);
}

/** Tests a name against a pattern that leaves files out. It passes none where it is unsure. */
function surelyMatches(pattern: string | undefined): (name: string) => boolean {
  return pattern !== undefined && isSimple(pattern) ? mayMatch(pattern) : () => false;
}

/** The last `--include` or `--exclude` that matches decides. If none does, the first says which is the default. */
function grepWalk(call: Invocation): Walk {
  const filters = call.options
    .filter(({ name }) => name === "--include" || name === "--exclude")
    .map(({ name, value: { value } = { value: undefined } }) => {
      const includes = name === "--include";
      return {
        includes,
        fits: includes ? mayMatch((value ?? "*").replace(/.*\//s, "")) : surelyMatches(value),
      };
    });
  const skipped = call.valuesOf("--exclude-dir").map(({ value }) => surelyMatches(value));
  return {
    followsLinks: call.has("-R"),
    enters: (path) => !skipped.some((fits) => fits(nameOf(path))),
    opens: (path, isFolder) =>
      !isFolder && (filters.findLast(({ fits }) => fits(nameOf(path)))?.includes ?? !filters[0]?.includes),
  };
}

/** rg goes by its globs first, then by ignore files, then by types, and last by whether a name is hidden. */
function rgWalk(call: Invocation): Walk {
  const globs = call.valuesOf("-g", "--iglob").map(({ value = "*" }) => {
    if (value[0] !== "!") return { includes: true, fits: mayMatchLastName(value, true) };
    return { includes: false, fits: surelyMatches(value.slice(1).replace(/^\*\*\//, "")) };
  });
  const types = call
    .valuesOf("-t")
    .map(({ value = "" }) => (Object.hasOwn(TYPES, value) ? TYPES[value]?.split(" ") : undefined));
  const unrestricted = call.options.filter(({ name }) => name === "-u").length;
  const ignores =
    unrestricted || call.has("--no-ignore", "--no-ignore-vcs")
      ? undefined
      : new IgnoreFiles([".ignore", ".rgignore"]);
  const showsHidden = unrestricted > 1 || call.has("--hidden", "--no-ignore-vcs");

  function takes(path: string, isFolder: boolean): boolean {
    const name = nameOf(path);
    const glob = globs.findLast(({ fits }) => fits(name));
    if (glob) return glob.includes;
    if (!isFolder && globs.some(({ includes }) => includes)) return false;
    const verdict = ignores?.verdictOn(path, isFolder);
    if (verdict === "ignored") return false;
    if (!isFolder && types.length)
      return types.some((endings) => endings?.some((each) => name.endsWith(`.${each}`)) ?? true);
    return verdict === "taken back" || showsHidden || name[0] !== ".";
  }
  return {
    followsLinks: call.has("-L"),
    depth: depthOf(call.valuesOf("--max-depth").at(-1)),
    enters: (path) => takes(path, true),
    opens: (path, isFolder) => !isFolder && takes(path, false),
  };
}

const SHARED = `-e|--regexp=text -f|--file=read -A|--after-context=text -B|--before-context=text -C|--context=text
  -m|--max-count=text -i|--ignore-case -v|--invert-match -w|--word-regexp -x|--line-regexp -c|--count -n|--line-number
  -l|--files-with-matches -o|--only-matching -q|--quiet -F|--fixed-strings -H|--with-filename -a|--text -b --line-buffered`;

export const SEARCHES: Record<string, FullProfile> = {
  "grep|egrep|fgrep": {
    options: `${SHARED} -# -[GITUz] -E|--extended-regexp -P|--perl-regexp -h|--no-filename -L|--files-without-match
      -s|--no-messages -Z|--null -r|--recursive -R|--dereference-recursive --color|--colour=? --binary-files=text
      --include=text --exclude=text --exclude-dir=text`,
    uses(call, files) {
      const paths = pathsOf(call, files);
      if (!call.has("-r", "-R")) for (const path of paths) files.use("read", path);
      else for (const path of orHere(paths)) files.use("search", path, grepWalk(call));
    },
  },
  rg: {
    options: `${SHARED} -[0INpP] -S|--smart-case -s|--case-sensitive -U|--multiline -u|--unrestricted -L|--follow
      --hidden|-. --no-ignore --no-ignore-vcs --files --files-without-match --no-heading --heading --no-filename --no-line-number
      --column --count-matches --json --vimgrep --trim --stats --pcre2 --multiline-dotall --no-messages --null --no-config
      -g|--glob=text --iglob=text -t|--type=text -T|--type-not=text -r|--replace=text -M|--max-columns=text -j|--threads=text
      --max-depth|--maxdepth=text --max-filesize=text --color=text --sort=text --sortr=text --max-columns-preview
      --pre=code --hostname-bin=code`,
    uses(call, files) {
      const paths = pathsOf(call, files);
      for (const path of orHere(paths))
        files.use(call.has("--files") ? "names" : "search", path, rgWalk(call));
    },
  },
};
