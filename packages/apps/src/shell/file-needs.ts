import { statSync } from "node:fs";
import { normalize } from "node:path";
import type { Permission } from "@ac4a/core";
import { type Disk, detour, type Extent, NOTHING_BELOW } from "../files/disk.ts";
import { entryAt, locate, locateEntry } from "../files/locate.ts";
import {
  childOf,
  type FileAction,
  FOLDERS_ONLY,
  isWithin,
  nameOf,
  parentOf,
  type Walk,
} from "../files/path-value.ts";
import type { Role } from "./profile.ts";
import type { Found, Term } from "./term.ts";

const STREAMS = /^(?:-|\/dev\/(?:null|stdin|zero|u?random))$/;
const NO_FILE: readonly Role[] = ["text", "code", "folder", "command", "launch"];
const READING: readonly Role[] = ["read", "search", "script"];
/** Names that change what a pattern, a search, xargs or git makes of a folder. */
const TELLING = /^-|[\s'"\\]|ignore$|^(?:exclude|HEAD|\.git)$/i;

/** The needs for the files of one line, as its commands come. */
export class FileNeeds {
  readonly needs: Permission[] = [];
  /** Where relative paths start for the present command. */
  folder: string;
  /** Some command so far may have taken a folder away. */
  hasRemoved = false;
  readonly #disk: Disk;
  readonly #isInOrder: boolean;
  #isUnclear = false;
  /** A path has `link/..`, which leads elsewhere once a folder takes the link's place. */
  #climbsFromLink = false;
  #command = 0;
  /** The commands that change what the disk says of others, and those that go by what it says. */
  readonly #rearranging = new Set<number>();
  readonly #relying = new Set<number>();
  /** Where a link, or a folder that may hold one, is put. */
  readonly #placed: [command: number, path: string][] = [];
  readonly #touched: [command: number, path: string][] = [];

  constructor(disk: Disk, isInOrder: boolean) {
    this.#isInOrder = isInOrder;
    this.#disk = disk;
    this.folder = disk.cwd;
  }

  /** The disk is read before the line runs, so it tells nothing of what the line itself puts there. */
  get isUnclear(): boolean {
    const mayFollow = (later: number, earlier: number) =>
      this.#isInOrder ? later > earlier : later !== earlier;
    return (
      this.#isUnclear ||
      (this.#climbsFromLink && this.hasRemoved) ||
      [...this.#rearranging].some((by) => [...this.#relying].some((other) => mayFollow(other, by))) ||
      this.#placed.some(([by, place]) =>
        this.#touched.some(([other, path]) => mayFollow(other, by) && isWithin(place, path)),
      )
    );
  }

  get isInWorkingFolder(): boolean {
    const { cwd } = this.#disk;
    return this.folder === cwd || isWithin(locate("/", cwd), locate("/", this.folder));
  }

  nextCommand(): void {
    this.#command++;
  }

  doubt(): void {
    this.#isUnclear = true;
  }

  /** The present command's needs depend on what folders hold. */
  rely(): void {
    this.#relying.add(this.#command);
  }

  /** The absolute path that a word names, links and all. Nothing if that is not known. */
  pathOf(term: Term): string | undefined {
    const { value } = term;
    if (value === undefined) return /^<\(/.test(term.text) ? undefined : void this.doubt();
    if (!value) return undefined;
    return value[0] === "/" ? value : childOf(this.folder, value.replace(/^\.\/+/, ""));
  }

  use(role: Role, term: Term, walk: Walk = {}): void {
    if (term.found) this.#useFound(role, term.found);
    if (term.found || NO_FILE.includes(role)) return;
    // Only a reader takes these for streams. Opening /dev/stdin anew can write to the file behind it.
    const isStream = READING.includes(role)
      ? STREAMS.test(term.value ?? "_")
      : role === "write" && term.value === "/dev/null";
    const path = isStream ? undefined : this.pathOf(term);
    if (path === undefined) return;
    if (role === "read" || role === "script" || role === "edit") this.need("read", path, { exact: true });
    if (role === "write" || role === "edit") this.need("write", path, { exact: true });
    // An editor may put a new file in a link's place.
    if (role === "entry" || (role === "edit" && entryAt(path)?.isSymbolicLink()))
      this.needEntry("write", path, { exact: true });
    if (role === "remove") this.needEntry("write", path, { walk });
    if (role === "remove" && entryAt(path)?.isDirectory()) this.need("read", path, NOTHING_BELOW);
    if (role === "search") this.need("read", path, { walk });
    if (role !== "list" && role !== "names") return;
    // A file's name and size are part of its folder's listing.
    if (!isFolder(path)) this.need("read", parentOf(locateEntry("/", path)), { exact: true });
    else this.need("read", path, role === "list" ? { exact: true } : { walk: { ...walk, ...FOLDERS_ONLY } });
  }

  need(action: FileAction, path: string, extent: Extent): void {
    const located = locate("/", path);
    this.#noteClimb(path);
    this.#add(action, located, { ...extent, via: detour(path, located) });
  }

  /** A link stands for itself. */
  needEntry(action: FileAction, path: string, extent: Extent): void {
    this.hasRemoved = true;
    this.#noteClimb(path);
    this.#add(action, locateEntry("/", path), extent);
  }

  /** What `cp`, `mv` and `ln` make at `to` of what is at `from`. */
  place(from: string, to: string, how: "copy" | "move" | "link"): void {
    const source = entryAt(locateEntry("/", from));
    const walk = { from: locate("/", from) };
    const extent = how === "link" || !isFolder(from) ? NOTHING_BELOW : { walk };
    this.needEntry("write", to, extent);
    if (how === "copy" && entryAt(to)) {
      // A copy writes through the links that are there already.
      const root = locate("/", to);
      const opens = (path: string) => entryAt(walk.from + path.slice(root.length)) !== undefined;
      this.need(
        "write",
        to,
        extent === NOTHING_BELOW ? extent : { walk: { opens, enters: opens, followsLinks: true } },
      );
    }
    // What is not there yet is no link, unless the line makes one, which counts by itself.
    if (how !== "link" && (!source || source.isFile())) return;
    this.#placed.push([this.#command, locateEntry("/", to)]);
    this.#rearranging.add(this.#command);
  }

  #noteClimb(path: string): void {
    this.#climbsFromLink ||= path.includes("/..") && locate("/", path) !== locate("/", normalize(path));
  }

  #add(action: FileAction, located: string, extent: Extent): void {
    const isWalked = extent.walk && (extent.walk.from || entryAt(located)?.isDirectory());
    if (isWalked) this.rely();
    if (action === "write" && TELLING.test(nameOf(located))) this.#rearranging.add(this.#command);
    this.#touched.push([this.#command, located]);
    this.needs.push(
      this.#disk.need(
        action,
        located,
        extent.walk && !isWalked ? { via: extent.via, ...NOTHING_BELOW } : extent,
      ),
    );
  }

  #useFound(role: Role, { roots, walk, fits, onlyFiles }: Found): void {
    const isDeep = role === "remove" || role === "search" || role === "names";
    // A folder that is found is taken with all that is in it.
    const takes = (path: string) => (isDeep && !onlyFiles ? path.split("/").some(fits) : fits(nameOf(path)));
    const opens = (path: string, isFolder: boolean) =>
      (isFolder ? !onlyFiles && role !== "read" : true) && takes(path);
    const followsLinks = walk.followsLinks || (!onlyFiles && role !== "entry" && role !== "remove");
    const reach = { ...walk, opens, followsLinks, depth: isDeep ? undefined : walk.depth };
    for (const root of roots.flatMap((each) => this.pathOf(each) ?? [])) {
      if (/^(?:read|script|edit|search)$/.test(role)) this.need("read", root, { walk: reach });
      if (/^(?:write|edit|entry|remove)$/.test(role)) this.need("write", root, { walk: reach });
      // find takes a link that it starts at for itself.
      if (/^(?:edit|entry|remove)$/.test(role) && entryAt(root)?.isSymbolicLink())
        this.needEntry("write", root, { exact: true });
      if (role === "names" || role === "list")
        this.need("read", root, { walk: { ...reach, ...FOLDERS_ONLY } });
    }
  }
}

export function isFolder(path: string): boolean {
  return entryAt(path) !== undefined && (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false);
}
