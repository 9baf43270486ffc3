import { type App, ConfigError, defineApp, type Leaf, type NodeSpec, SpecError, segments } from "@ac4a/core";
import { shown } from "../shown.ts";
import { LetterCase } from "./letter-case.ts";
import { locate } from "./locate.ts";

export interface FilesOptions {
  /** Where relative paths start, in grants, arguments and shell redirections. Default: the process's folder. */
  readonly cwd?: string;
}

export type FilesApp = App<"read" | "write", { Path: NodeSpec<string, Leaf> }> & {
  /** The absolute path that an argument is checked as. A tool that opens this opens what was checked. */
  locate(path: string): string;
};

const CANONICAL = /^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/;

/**
 * Files and folders, compared after links are resolved as the kernel resolves them.
 *
 * @example
 * createGuard({ apps: [filesApp({ cwd: "/w/app" })], store, tools: { read_file: "read Files:Path($path)" } });
 */
export function filesApp(options: FilesOptions = {}): FilesApp {
  const cwd = workingFolder(options);
  const letterCase = new LetterCase();
  const resolve = (path: string, exact: boolean) => ({ parts: letterCase.namesOf(locate(cwd, path)), exact });
  const Path = segments({
    description: "A file, or a folder with all that is in it",
    syntax: {
      expected: "a path",
      read({ text, exact, quoted }, source) {
        // A link that is swapped later must not move a grant.
        if (source === "stored" && CANONICAL.test(text)) return { parts: text.slice(1).split("/"), exact };
        if (!text) throw new SpecError("A path cannot be empty. Write . for the working folder.");
        if (source === "stored" || exact || quoted || !text.includes("*")) return resolve(text, exact);
        throw new SpecError(
          "A folder covers all that is in it, so leave out the *. In quotes it is a character.",
        );
      },
      names: ({ text, exact }) => (exact ? text : text.replaceAll("*", "_")),
      literal: (text) => resolve(text, false),
      print({ parts, exact }) {
        const text = `/${parts.join("/")}`;
        return { text, exact, quoted: !exact && text.includes("*") };
      },
    },
  });
  const description = `Files, with relative paths starting at ${cwd}`;
  const app = defineApp("Files", { description, actions: ["read", "write"], resources: { Path } });
  return { ...app, locate: (path) => locate(cwd, path) };
}

function workingFolder(options: FilesOptions): string {
  if (process.platform === "win32")
    throw new ConfigError("filesApp() reads POSIX paths. On Windows, use WSL.");
  const { cwd = process.cwd(), ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new ConfigError(`filesApp(): Unknown option ${shown(unknown)}. Choose from: cwd.`);
  if (typeof cwd !== "string" || !cwd)
    throw new ConfigError(`filesApp(): cwd must be a path, but got ${shown(cwd)}.`);
  // Links in an absolute cwd are followed on each call, as they are when a tool opens a file there.
  return cwd[0] === "/" ? cwd.replace(/\/$/, "") || "/" : locate(process.cwd(), cwd);
}
