import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { type Disk, NOTHING_BELOW } from "../files/disk.ts";
import { locate } from "../files/locate.ts";
import { alternativesOf, escapeWildcards, expand } from "../files/wildcards.ts";
import { FileNeeds, isFolder } from "./file-needs.ts";
import type { Turn } from "./folders.ts";
import { Invocation, type Programs } from "./invocation.ts";
import type { Line } from "./line.ts";
import { fixed, type Term } from "./term.ts";

/** More than this would be slow to work out, and to decide. */
const MOST_NEEDS = 2_000;

/** The files that a line's commands and redirections list, read and write, as the disk stands now. */
export function filesOf({ actions, programs, isInOrder }: Line, disk: Disk): FileNeeds {
  const files = new FileNeeds(disk, isInOrder);
  for (const action of actions) {
    if (files.needs.length > MOST_NEEDS) break;
    if ("call" in action && !touchesFiles(action.call)) continue;
    files.nextCommand();
    // Rules still meet the names in it, as if the folder had not changed.
    if (!action.routes) files.doubt();
    attempt(files, () => {
      const folders = new Set<string>();
      for (const route of action.routes ?? [[]])
        for (const each of foldersAfter(route, disk.cwd, files)) folders.add(each);
      for (const folder of folders) {
        files.folder = folder;
        if ("call" in action) invoke(action.call, programs, files);
        else redirect(action.operator, action.target, files);
      }
    });
  }
  if (files.needs.splice(MOST_NEEDS).length) files.doubt();
  return files;
}

/** A path that cannot be followed, such as one into /proc, makes the line a question. */
function attempt(files: FileNeeds, work: () => void): void {
  try {
    work();
  } catch {
    files.doubt();
  }
}

function touchesFiles({ program, options, terms, isVague }: Invocation): boolean {
  if (terms.some(({ pattern }) => pattern)) return true;
  if (isVague || program.profile.uses || program.operands.some((role) => role !== "text")) return true;
  return !program.profile.anyOption || options.some(({ role }) => role && role !== "text");
}

/** `cd link/..` goes back by name, or through the link with `-P` or if the other fails. */
function foldersAfter(route: readonly Turn[], start: string, files: FileNeeds): string[] {
  let folders = [start];
  for (const { to, failed } of route) {
    const targets = (folder: string) => {
      files.folder = folder;
      const [{ value } = to, more] = expanded(to, files);
      if (value === undefined || more) files.doubt();
      const path = value ?? ".";
      return [
        resolve(folder, path),
        ...(path.includes("..") ? [locate("/", path[0] === "/" ? path : `${folder}/${path}`)] : []),
      ];
    };
    folders = [
      ...new Set(
        failed
          ? folders.filter((folder) => files.hasRemoved || !targets(folder).every(canEnter))
          : folders.flatMap(targets),
      ),
    ];
    if (folders.length > 16) throw new RangeError("The folder could be too many.");
  }
  return folders;
}

function canEnter(path: string): boolean {
  try {
    if (isFolder(path)) accessSync(path, constants.X_OK);
    return isFolder(path);
  } catch {
    return false;
  }
}

/** The words that the shell makes of one. A word that is not fixed comes back as it is. */
function expanded(term: Term, files: FileNeeds): Term[] {
  const { pattern, found } = term;
  if (found)
    return [{ ...term, found: { ...found, roots: found.roots.flatMap((root) => expanded(root, files)) } }];
  if (pattern === undefined) return [term];
  const onList = (path: string) => void (isFolder(path) && files.need("read", path, { exact: true }));
  const anchored = pattern.replace(/^~(?=\/|$)/, () => escapeWildcards(homedir()));
  const paths = /^~|[=:]~|,~|\{~/.test(anchored)
    ? undefined
    : alternativesOf(anchored)?.map((each) => expand(files.folder, each, onList));
  if (!paths || paths.includes(undefined)) return [{ value: undefined, text: "$_" }];
  if (/[*?[]/.test(pattern)) files.rely();
  return paths.flatMap((matches = []) => {
    const isAmongOthers = matches.length > 1;
    if (isAmongOthers && matches.some((match) => match[0] === "-")) files.doubt();
    return matches.map((match) => ({ ...fixed(match), isAmongOthers }));
  });
}

function invoke(written: Invocation, programs: Programs, files: FileNeeds): void {
  if (!written.isListed) return;
  const { terms } = written;
  const isFixed = terms.every(({ pattern, found }) => pattern === undefined && !found);
  const call = isFixed
    ? written
    : new Invocation(
        programs,
        terms.flatMap((term) => expanded(term, files)),
      );
  if (call.isVague || (!isFixed && (call.isUnclear || call.wrapped.length !== written.wrapped.length)))
    files.doubt();
  for (const { role, value } of call.options) {
    if (value?.isAmongOthers) files.doubt();
    if (value && role === "folder") files.folder = locate("/", files.pathOf(value) ?? files.folder);
  }
  for (const { role, value } of call.options)
    if (value && role && role !== "?") attempt(files, () => files.use(role, value));
  const { uses } = call.program.profile;
  if (uses) uses(call, files);
  else
    for (const [at, operand] of call.operands.entries())
      attempt(files, () => files.use(call.roleOf(at), operand));
  // Which of several words comes first is not known, and so neither is what each is for.
  const { operands } = call.program;
  if (call.operands.slice(0, operands.length - 1).some((term) => term.found || term.isAmongOthers) && !uses)
    files.doubt();
}

function redirect(operator: string, target: Term, files: FileNeeds): void {
  // sh takes wildcards and braces here as they stand, and bash does not.
  const [word = target] = /^~(?:\/[^*?[{]*)?$/.test(target.pattern ?? "") ? expanded(target, files) : [];
  const { value } = word;
  // Opening a stream anew can write to a file that the line was allowed only to read.
  if (value === undefined || /^\/dev\/(?:std|fd\/|tcp\/|udp\/)/.test(value)) {
    if (!/^[<>]\(/.test(word.text)) files.doubt();
    return;
  }
  const path = value[0] === "/" ? value : `${files.folder}/${value}`;
  if (operator[0] === "<") files.need("read", path, NOTHING_BELOW);
  if (operator.includes(">")) files.need("write", path, NOTHING_BELOW);
}
