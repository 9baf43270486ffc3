import type { Grant, Guard } from "@ac4a/core";
import type { Api, GrantPage, GrantView } from "../wire.ts";
import { findCovered, type Held } from "./covered.ts";
import { phraseOf } from "./permissions.ts";
import { matcher } from "./search.ts";

const PAGE = 100;
/** Milliseconds. An app with its own `difference` compares every pair, on the thread that decides calls. */
const COMPARING = 1_000;

const collator = new Intl.Collator("en", { numeric: true });

/** What follows from which grants there are, and so outlasts a use being drawn. */
interface Outline {
  readonly ids: string;
  readonly rows: readonly Pick<GrantView, "id" | "text" | "english" | "path" | "action">[];
  readonly covered: ReadonlySet<string>;
  readonly compared: boolean;
}

/** Pages of a principal's grants, in the order of their trees. */
export class GrantLists {
  readonly #guard: Guard;
  #latest: Outline | undefined;

  constructor(guard: Guard) {
    this.#guard = guard;
  }

  async page({ principal, search, only, offset = 0 }: Api["GET grants"][0]): Promise<GrantPage> {
    const grants = new Map((await this.#guard.grants(principal)).map((grant) => [grant.id, grant]));
    const ids = [...grants.keys()].sort().join();
    if (this.#latest?.ids !== ids) this.#latest = { ids, ...outline(this.#guard, [...grants.values()]) };
    const { rows, covered, compared } = this.#latest;

    const matches = matcher(search);
    const matching = rows.filter(({ id, text, english }) => {
      const { thread, by } = grants.get(id) as Grant;
      return (!only || covered.has(id)) && matches([text, english, thread, by, id]);
    });
    // The page that was asked for may have been emptied since.
    const start = Math.max(0, Math.min(offset, Math.floor((matching.length - 1) / PAGE) * PAGE));
    return {
      grants: matching.slice(start, start + PAGE).map((row) => {
        const { permission: _, ...grant } = grants.get(row.id) as Grant;
        return { ...grant, ...row, covered: covered.has(row.id) };
      }),
      offset: start,
      pageSize: PAGE,
      matching: matching.length,
      total: grants.size,
      covered: covered.size,
      compared,
      now: this.#guard.now(),
    };
  }
}

function outline(guard: Guard, grants: readonly Grant[]): Omit<Outline, "ids"> {
  const held: Held[] = [];
  const rows = grants.map((grant) => {
    const { id, permission: text } = grant;
    if (grant.stale) return { id, text, english: text, path: [], action: "", order: "" };
    const permission = guard.catalog.parse(text, "stored");
    held.push({ grant, permission });
    const path = [permission.app, ...permission.path.map(({ name, value }) => `${name}(${value})`)];
    return { id, ...phraseOf(permission), path, action: permission.action, order: path.join(" ") };
  });
  rows.sort((a, b) => collator.compare(a.order, b.order) || collator.compare(a.action, b.action));

  const covered = new Set<string>();
  const deadline = performance.now() + COMPARING;
  let compared = true;
  for (const id of findCovered(guard, held)) {
    if (id) covered.add(id);
    compared = performance.now() < deadline;
    if (!compared) break;
  }
  return { rows: rows.map(({ order: _, ...row }) => row), covered, compared };
}
