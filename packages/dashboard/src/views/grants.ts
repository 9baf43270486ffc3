import type { Grant, Guard, Holder, Permission } from "@ac4a/core";
import { holderFrom } from "@ac4a/core/internal";
import { describePermission } from "@ac4a/core/policy";
import type { Api, GrantPage, GrantView } from "../wire.ts";
import { findCovered } from "./covered.ts";
import { inTurns } from "./in-turns.ts";
import { matcher } from "./search.ts";

const PAGE = 100;
/** So many principals' outlines are kept. */
const KEPT = 8;
/** Milliseconds. An app with its own `difference` compares every pair. */
const COMPARING = 2_000;

const collator = new Intl.Collator("en", { numeric: true });

interface Row {
  readonly view: Pick<GrantView, "id" | "text" | "path" | "action">;
  readonly order: string;
  /** Absent for a stale grant. */
  readonly permission?: Permission;
  /** Made when it is first shown or searched. */
  english?: string;
}

interface Coverage {
  readonly covered: ReadonlySet<string>;
  readonly compared: boolean;
}

/** What follows from which grants there are, and so outlasts a use being drawn. */
interface Outline {
  /** By id, in the order of the trees. */
  readonly rows: ReadonlyMap<string, Row>;
  coverage?: Promise<Coverage>;
}

/** Pages of a principal's or a group's grants. Each is read from the store, so that it shows changes made on any server. */
export class GrantLists {
  readonly #guard: Guard;
  readonly #outlines = new Map<string, Outline>();

  constructor(guard: Guard) {
    this.#guard = guard;
  }

  async page({ principal, kind, search, only, offset = 0 }: Api["GET grants"][0]): Promise<GrantPage> {
    const { grants, outline, covered, compared } = await this.#compare(holderFrom(principal, kind));

    const matches = matcher(search);
    const matching = [...outline.rows.values()].filter((row) => {
      const { id, permission, thread, by } = grants.get(row.view.id) as Grant;
      return (
        (!only || covered.has(id)) && (!search || matches([permission, englishOf(row), thread, by], [id]))
      );
    });
    // The page that was asked for may have been emptied since.
    const start = Math.max(0, Math.min(offset, Math.floor((matching.length - 1) / PAGE) * PAGE));
    return {
      grants: matching.slice(start, start + PAGE).map((row) => {
        const { permission: _, ...grant } = grants.get(row.view.id) as Grant;
        return { ...grant, ...row.view, english: englishOf(row), covered: covered.has(grant.id) };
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

  /**
   * Gives the English of a grant by its id, if it is still held.
   * For work that `continues`, the grants as they were last read will do.
   */
  async english(holder: Holder, continues: boolean): Promise<(id: string) => string | undefined> {
    const { rows } =
      (continues && this.#outlines.get(JSON.stringify(holder))) || (await this.#read(holder)).outline;
    return (id) => {
      const row = rows.get(id);
      return row && englishOf(row);
    };
  }

  /** The ids of the grants that can all be revoked with no loss, as things stand now. */
  async covered(holder: Holder): Promise<ReadonlySet<string>> {
    return (await this.#compare(holder)).covered;
  }

  async #compare(holder: Holder) {
    const { grants, outline } = await this.#read(holder);
    outline.coverage ??= compare(this.#guard, grants, outline);
    return { grants, outline, ...(await outline.coverage) };
  }

  async #read(holder: Holder) {
    const grants = new Map((await this.#guard.grants(holder)).map((grant) => [grant.id, grant]));
    const key = JSON.stringify(holder);
    const outline = await revise(this.#guard, grants, this.#outlines.get(key));
    this.#outlines.delete(key);
    this.#outlines.set(key, outline);
    for (const oldest of [...this.#outlines.keys()].slice(0, -KEPT)) this.#outlines.delete(oldest);
    return { grants, outline };
  }
}

async function revise(guard: Guard, grants: ReadonlyMap<string, Grant>, last?: Outline): Promise<Outline> {
  const rows = [...(last?.rows.values() ?? [])].filter(({ view }) => grants.has(view.id));
  if (last?.rows.size === rows.length && grants.size === rows.length) return last;
  await inTurns(grants.values(), (grant) => {
    if (!last?.rows.has(grant.id)) rows.push(rowOf(guard, grant));
  });
  rows.sort((a, b) => collator.compare(a.order, b.order) || collator.compare(a.view.action, b.view.action));
  return { rows: new Map(rows.map((row) => [row.view.id, row])) };
}

function rowOf(guard: Guard, { id, permission: text, stale }: Grant): Row {
  if (stale) return { view: { id, text, path: [], action: "" }, order: "" };
  const permission = guard.catalog.parse(text, "stored");
  const path = [permission.app, ...permission.path.map(({ name, value }) => `${name}(${value})`)];
  return { view: { id, text, path, action: permission.action }, order: path.join(" "), permission };
}

function englishOf(row: Row): string {
  row.english ??= row.permission ? describePermission(row.permission) : row.view.text;
  return row.english;
}

async function compare(
  guard: Guard,
  grants: ReadonlyMap<string, Grant>,
  { rows }: Outline,
): Promise<Coverage> {
  const held = [...grants.values()].flatMap((grant) => {
    const permission = rows.get(grant.id)?.permission;
    return permission ? { grant, permission } : [];
  });
  const covered = new Set<string>();
  const deadline = performance.now() + COMPARING;
  const stopped = await inTurns(findCovered(guard, held), (id) => {
    if (id) covered.add(id);
    return performance.now() > deadline;
  }).catch((error) => {
    // An app's own `difference` may throw, and its grants must still be listed so that they can be revoked.
    console.error("AC4A dashboard:", error);
    return true;
  });
  return { covered, compared: !stopped };
}
