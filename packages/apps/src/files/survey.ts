import { findHits, type Listing, type Listings, Pace } from "./listings.ts";
import { entryAt, locate } from "./locate.ts";
import { childOf, isWithin, parentOf, type Walk } from "./path-value.ts";
import type { RulePath } from "./rule-paths.ts";

const MOST_FOLDERS = 100_000;
/** With more matches than this, the whole folder meets the rule. */
const MOST_MATCHES = 500;
/** Deeper folders are put to `enters` only on the way to a match, since most hold none. */
const PRUNED_DEPTH = 2;

/** A folder to go through. `seen` is its path as the program has it, which differs behind a link. */
interface Visit {
  readonly path: string;
  readonly seen: string;
  readonly depth: number;
}

/** Finds what a program would open in a folder, of all that rules are about. */
export class Survey {
  /** For each rule path that the survey could settle, the entries in it that the program opens. */
  readonly matches: Map<RulePath, string[]>;
  /** Where the links that it follows lead out of the folder. */
  readonly beyond = new Set<string>();
  readonly #root: string;
  readonly #walk: Walk;
  readonly #rules: readonly RulePath[];
  readonly #ahead: Visit[];
  readonly #followed = new Set<string>();
  readonly #pace = new Pace();

  constructor(root: string, walk: Walk, rules: readonly RulePath[]) {
    this.#root = root;
    this.#walk = walk;
    this.#rules = rules;
    this.matches = new Map(rules.filter(({ within }) => !within.test(root)).map((rule) => [rule, []]));
    this.#ahead = [{ path: walk.from ?? root, seen: root, depth: 0 }];
  }

  async run(listings: Listings): Promise<void> {
    const { followsLinks, splitsNames, from } = this.#walk;
    const isWide = followsLinks || splitsNames || [...this.matches.keys()].some((rule) => rule.pattern);
    const plain = [...this.matches.keys()].map(({ parts }) => `/${parts.join("/")}`.toLowerCase());
    const leadsToRule = (folder: string) =>
      plain.some((path) => isWithin(folder, path) || isWithin(path, folder));
    const pace = this.#pace;
    let count = 0;
    for (let visit = this.#ahead.pop(); visit; visit = this.#ahead.pop()) {
      if (++count > MOST_FOLDERS) return this.#giveUp();
      if (pace.isDue) await pace.rest();
      if (!isWide && !leadsToRule(visit.seen.toLowerCase())) continue;
      try {
        const found = listings.of(visit.path, pace);
        const listing = found instanceof Promise ? await found : found;
        if (!listing) continue;
        const place = from ? visit.seen : visit.path;
        const hits =
          (!from && listing.hits.get(this.#rules)) || (await findHits(listing, this.#rules, place, pace));
        for (const [rule, names] of hits) {
          for (const name of names) {
            if (!this.matches.has(rule)) break;
            if (pace.isDue) await pace.rest();
            const isFolder = listing.folders.has(childOf(visit.path, name));
            if (this.#reaches(childOf(visit.seen, name), isFolder)) this.#add(rule, childOf(place, name));
          }
        }
        for (const link of followsLinks ? listing.links : []) {
          if (pace.isDue) await pace.rest();
          this.#follow(link, visit);
        }
        if (splitsNames && this.#hasSplitName(listing, visit)) return this.#giveUp();
        for (const path of listing.folders) this.#enter(path, seenAs(path, visit), visit.depth + 1);
      } catch (error) {
        // What the guard may not list, a program of the same user may not list either.
        if (!/^(?:EACCES|ENOENT|ENOTDIR)$/.test(String((error as NodeJS.ErrnoException).code)))
          return this.#giveUp();
      }
    }
  }

  #enter(path: string, seen: string, depth: number): void {
    const { enters, depth: deepest = Infinity } = this.#walk;
    if (depth < deepest && (depth > PRUNED_DEPTH || !enters || enters(seen)))
      this.#ahead.push({ path, seen, depth });
  }

  #reaches(seen: string, isFolder: boolean): boolean {
    const { enters, opens } = this.#walk;
    if (opens && !opens(seen, isFolder)) return false;
    for (
      let at = isFolder ? seen : parentOf(seen);
      enters && at.length > this.#root.length;
      at = parentOf(at)
    )
      if (!enters(at)) return false;
    return true;
  }

  #add(rule: RulePath, path: string): void {
    if ((this.matches.get(rule)?.push(path) ?? 0) > MOST_MATCHES) this.matches.delete(rule);
  }

  #follow(link: string, visit: Visit): void {
    const seen = seenAs(link, visit);
    const target = locate("/", link);
    const entry = entryAt(target);
    const isFolder = entry?.isDirectory() ?? false;
    if (this.#reaches(seen, isFolder)) {
      for (const rule of this.matches.keys()) if (rule.within.test(target)) this.#add(rule, target);
    } else if (!isFolder) return;
    if (entry && !isWithin(this.#root, target)) this.beyond.add(target);
    if (!isFolder || this.#followed.has(target)) return;
    this.#followed.add(target);
    this.#enter(target, seen, visit.depth + 1);
  }

  #hasSplitName({ names, path, folders }: Listing, { seen }: Visit): boolean {
    return names.some(
      (name) =>
        /[\s'"\\]/.test(name) &&
        (folders.has(childOf(path, name)) || this.#reaches(childOf(seen, name), false)),
    );
  }

  #giveUp(): void {
    this.matches.clear();
  }
}

function seenAs(path: string, above: Visit): string {
  return above.seen === above.path ? path : childOf(above.seen, path.slice(path.lastIndexOf("/") + 1));
}
