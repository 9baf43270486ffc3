import ignore, { type Ignore } from "ignore";
import { cachedFile } from "./cached-file.ts";
import { entryAt } from "./locate.ts";
import { childOf, parentOf } from "./path-value.ts";

interface Source {
  readonly base: string;
  readonly rules: Ignore;
}

/** The files that bear on one folder. */
interface Sources {
  readonly own: readonly Source[];
  readonly git: readonly Source[];
  readonly inRepository: boolean;
}

const rulesAt = cachedFile((bytes) => {
  // A line with many stars is slow to match. It ignores nothing here, or as an exception takes all back.
  const tame = (line: string) => (line.split("*").length < 7 ? line : line[0] === "!" ? "!*" : "");
  return ignore({ ignorecase: false }).add(String(bytes).split(/\r?\n/).map(tame));
});

/** What `.gitignore` and its like say of paths. Where two files disagree, a path is taken back. */
export class IgnoreFiles {
  readonly #names: readonly string[];
  readonly #byFolder = new Map<string, Sources>();

  /** `names` are the files that count beside git's, and also outside a repository. */
  constructor(names: readonly string[] = []) {
    this.#names = names;
  }

  verdictOn(path: string, isFolder: boolean): "ignored" | "taken back" | undefined {
    const { own, git } = this.#sourcesIn(parentOf(path));
    let verdict: "ignored" | undefined;
    for (const { base, rules } of [...own, ...git]) {
      const relative = path.slice(base.length);
      if (!ignore.isPathValid(relative)) return "taken back";
      const { ignored, unignored } = rules.test(isFolder ? `${relative}/` : relative);
      const above = relative.slice(0, relative.lastIndexOf("/") + 1);
      // A program that is in an ignored folder was sent there, and `test` then tells nothing of the entry itself.
      if (unignored || (ignored && above && rules.ignores(above))) return "taken back";
      if (ignored) verdict = "ignored";
    }
    return verdict;
  }

  #sourcesIn(folder: string): Sources {
    const known = this.#byFolder.get(folder);
    if (known) return known;
    const base = childOf(folder, "");
    const load = (names: readonly string[]) =>
      names.flatMap((name) => {
        const rules = rulesAt(base + name);
        return rules ? { base, rules } : [];
      });
    const above =
      folder === "/" ? { own: [], git: [], inRepository: false } : this.#sourcesIn(parentOf(folder));
    const isRoot = entryAt(`${base}.git`) !== undefined;
    const inRepository = isRoot || above.inRepository;
    const git = [
      ...(isRoot ? load([".git/info/exclude"]) : above.git),
      ...load(inRepository ? [".gitignore"] : []),
    ];
    const sources = { own: [...above.own, ...load(this.#names)], git, inRepository };
    this.#byFolder.set(folder, sources);
    return sources;
  }
}
