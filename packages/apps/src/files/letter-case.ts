import { opendirSync } from "node:fs";
import { entryAt } from "./locate.ts";

const CACHED_FOLDERS = 10_000;
const ENTRIES_TRIED = 32;

interface Folder {
  readonly path: string;
  readonly ignoresCase: boolean;
  readonly below: Map<string, Folder>;
}

/** Gives each file one spelling. Case rules belong to a folder: a path can cross volumes that differ. */
export class LetterCase {
  #root: Folder | undefined;
  #cached = 0;

  /** The names along a path that is free of links, in lower case where their folder ignores case. */
  namesOf(path: string): string[] {
    if (path === "/") return [];
    if (!this.#root || this.#cached > CACHED_FOLDERS) {
      this.#root = { path: "", ignoresCase: probe("") ?? false, below: new Map() };
      this.#cached = 0;
    }
    let folder = this.#root;
    let known = true;
    const names = path.slice(1).split("/");
    return names.map((name, at) => {
      const spelt = folder.ignoresCase ? name.normalize().toUpperCase().toLowerCase().normalize() : name;
      if (known && at < names.length - 1) {
        const below = folder.below.get(name) ?? this.#enter(folder, name);
        known = below !== undefined;
        folder = below ?? folder;
      }
      // Even the volumes of macOS that tell case apart take é and e + ´ for one name.
      return process.platform === "darwin" ? spelt.normalize() : spelt;
    });
  }

  /** A folder that shows nothing, or is yet to be made, has the rules of the one above it. */
  #enter(above: Folder, name: string): Folder | undefined {
    const path = `${above.path}/${name}`;
    if (!entryAt(path)) return undefined;
    const folder = { path, ignoresCase: probe(path) ?? above.ignoresCase, below: new Map() };
    above.below.set(name, folder);
    this.#cached++;
    return folder;
  }
}

/** Asks the folder for one of its own entries in the other case. Nothing is written. */
function probe(path: string): boolean | undefined {
  for (const name of someEntries(path)) {
    const swapped = name.replace(/[a-z]/i, (letter) =>
      letter < "a" ? letter.toLowerCase() : letter.toUpperCase(),
    );
    const entry = swapped === name ? undefined : entryAt(`${path}/${name}`);
    // Two hard links, a and A, would pass for one name.
    if (!entry || (entry.nlink > 1 && !entry.isDirectory())) continue;
    const twin = entryAt(`${path}/${swapped}`);
    return twin?.ino === entry.ino && twin.dev === entry.dev;
  }
  return undefined;
}

function someEntries(path: string): string[] {
  try {
    // Through `.`, so that a folder that can be listed but not entered counts as unreadable.
    const folder = opendirSync(`${path}/.`);
    const entries = Array.from({ length: ENTRIES_TRIED }, () => folder.readSync());
    folder.closeSync();
    return entries.flatMap((entry) => entry?.name ?? []);
  } catch {
    return [];
  }
}
