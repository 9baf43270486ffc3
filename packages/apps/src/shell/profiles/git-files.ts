import { homedir } from "node:os";
import { resolve } from "node:path";
import { NOTHING_BELOW } from "../../files/disk.ts";
import { IgnoreFiles } from "../../files/ignore-files.ts";
import { locate } from "../../files/locate.ts";
import { childOf, type FileAction, isWithin, nameOf, parentOf, type Walk } from "../../files/path-value.ts";
import { Repository } from "../../files/repository.ts";
import type { FileNeeds } from "../file-needs.ts";
import type { Invocation } from "../invocation.ts";
import { fixed, type Term } from "../term.ts";

/** Which of a working tree's files a subcommand gets to. `new` is neither tracked nor ignored. */
export type Selection = readonly ("unchanged" | "changed" | "new" | "ignored")[];

export const TRACKED: Selection = ["unchanged", "changed"];

/** One use of git, in the repository that it will find. */
export class GitFiles {
  readonly call: Invocation;
  readonly files: FileNeeds;
  readonly repository: Repository | undefined;

  constructor(call: Invocation, files: FileNeeds) {
    const found = Repository.around(locate("/", files.folder));
    this.call = call;
    this.files = files;
    this.repository = found === "bare" ? undefined : found;
    // Anyone who can write files can make a bare repository, whose configuration names programs to run.
    if (found === "bare") files.doubt();
    files.rely();
    this.#elsewhere("read");
  }

  /** The operands that can only be paths. Any other may be a branch, which stands for the whole tree. */
  get paths(): readonly Term[] {
    return this.call.operands.slice(this.call.beforeDashes ?? Infinity);
  }

  /** The paths that limit what is shown. None do after a hash or `HEAD:name`, which may be a file or a subfolder. */
  get limits(): readonly Term[] {
    const revisions = this.call.operands.slice(0, this.call.beforeDashes);
    return revisions.some(({ text }) => /:|(?<![\w/-])[\da-f]{4,}(?![\w/-])|-g[\da-f]{4}/i.test(text))
      ? []
      : this.paths;
  }

  /** It changes the repository, but no file of the working tree. */
  records(): void {
    this.#elsewhere("write");
  }

  /** The selected files under these paths, or with none in the whole working tree. */
  reaches(action: FileAction, selection: Selection, paths: readonly Term[]): void {
    const { files, repository } = this;
    const whole = repository?.root ?? files.folder;
    const walk = this.#walk(selection);
    if (action === "write") files.hasRemoved = true;
    const isWhole = paths.some(({ value = "*" }) => /^:|[*?[\\]/.test(value));
    if (isWhole || !paths.length) files.need(action, whole, { walk });
    for (const { value } of paths) {
      // git reads a link as the text of its target, and takes `..` by name.
      if (value !== undefined && !value.startsWith(":"))
        files.needEntry(action, resolve(files.folder, value), { walk });
    }
  }

  /** Operands that name a file, now or as `HEAD:path` in a commit. */
  readsNamed(): void {
    const { files, call, repository } = this;
    for (const { value } of call.operands) {
      if (value === undefined) files.doubt();
      for (const colon of value?.matchAll(/:(?=(.+))/gs) ?? []) {
        const path = colon[1] as string;
        files.needEntry(
          "read",
          resolve(/^\.\.?\//.test(path) ? files.folder : (repository?.root ?? files.folder), `./${path}`),
          { exact: true },
        );
      }
      if (value !== undefined && !value.includes(":")) files.use("read", fixed(value));
    }
  }

  /** `git diff a b` compares any two paths, if either is outside the working tree. */
  get comparesAnyPaths(): boolean {
    const { call, repository, files } = this;
    const isOutside = ({ value = "" }) =>
      !repository || !isWithin(repository.root, resolve(files.folder, value));
    return call.has("--no-index") || (call.operands.length === 2 && call.operands.some(isOutside));
  }

  writesConfiguration(): void {
    const { call, files, repository } = this;
    const own = `${repository?.gitFolder ?? childOf(files.folder, ".git")}/config`;
    files.need("write", call.has("--global") ? `${homedir()}/.gitconfig` : own, { exact: true });
  }

  /** A grant on a subcommand is about the project's own repository. Any other is a folder to be granted too. */
  #elsewhere(action: FileAction): void {
    const { files } = this;
    if (!files.isInWorkingFolder) files.need(action, files.folder, NOTHING_BELOW);
  }

  #walk(selection: Selection): Walk {
    const { repository } = this;
    const ignores = new IgnoreFiles();
    const isIgnored = (path: string, isFolder: boolean): boolean =>
      path.length > (repository?.root.length ?? Infinity) &&
      (isIgnored(parentOf(path), true) || ignores.verdictOn(path, isFolder) === "ignored");
    function opens(path: string, isFolder: boolean): boolean {
      if (isFolder || !repository || nameOf(path) === ".git") return false;
      const state = repository.stateOf(path);
      return selection.includes(state === "untracked" ? (isIgnored(path, false) ? "ignored" : "new") : state);
    }
    return { opens, enters: (path) => repository !== undefined && nameOf(path) !== ".git" };
  }
}
