import type { Moves, RuleTable } from "@ac4a/core/lease";
import type { Row } from "../plan/judge.ts";
import { allBelow, type Label, type Reaches } from "../plan/labels.ts";
import type { Plan, Stretch } from "../plan/plan.ts";
import { KINDS } from "../plan/vocabulary.ts";
import { chunksOf, edgeKey, pack, prefixKey, rowValue } from "./layout.ts";
import type { MapName } from "./program.ts";

/** Where a plan's parts go, among those of other plans. */
export interface Room {
  newIds(count: number): number;
  columnOf(moves: Moves | undefined): number;
  cellOf(table: RuleTable): number;
}

/** A plan as the contents of maps. */
export class Installation {
  readonly entries: (readonly [MapName, key: Uint8Array | number, value: Buffer])[] = [];
  readonly rowIds = new Map<Row, number>();
  /** A `struct confinement` without its cgroup. */
  readonly root: Buffer;
  readonly #room: Room;

  constructor({ root, aliases, blocks, users }: Plan, room: Room) {
    this.#room = room;
    const linked = aliases.length && room.newIds(1);
    for (const [inode, rows] of aliases)
      this.#label(
        linked,
        inode,
        0,
        rows.map((row) => [row, row, row]),
      );
    const lists = room.newIds(KINDS.length);
    for (const [{ bytes, bits }, ports] of blocks) {
      const list = room.newIds(1);
      const key = prefixKey(lists + KINDS.indexOf("connect"), Uint8Array.from(bytes), bits);
      this.entries.push(["prefixes", key, pack([list])]);
      this.#stretches(list, ports);
    }
    for (const [kind, stretches] of users) this.#stretches(lists + KINDS.indexOf(kind), stretches);
    this.root = pack([this.#below(root), ...this.#rows(root.rows), linked, lists]);
  }

  /** Enters a label's children, and gives the id that they are found under. */
  #below({ rows, children }: Label): number {
    if (!children.size) return 0;
    const id = this.#room.newIds(1);
    const partial = new Map<string, number>();
    for (const [name, child] of children) {
      const chunks = chunksOf(name);
      const last = chunks.pop() as Buffer;
      let parent = id;
      for (const chunk of chunks) {
        const key = `${parent} ${chunk.toString("hex")}`;
        const next = partial.get(key) ?? this.#room.newIds(1);
        // A name that only begins like a labelled one is like any other in its folder.
        if (!partial.has(key)) this.#label(parent, chunk, next, rows.map(allBelow));
        partial.set(key, next);
        parent = next;
      }
      this.#label(parent, last, this.#below(child), child.rows);
    }
    return id;
  }

  #label(parent: number, name: Buffer | bigint, id: number, rows: readonly Reaches[]): void {
    this.entries.push(["labels", edgeKey(parent, name), pack([id, ...this.#rows(rows)])]);
  }

  /** Covers each stretch with the fewest aligned blocks of numbers. */
  #stretches(list: number, stretches: readonly Stretch[]): void {
    for (const [at, { from, row }] of stretches.entries()) {
      const end = stretches[at + 1]?.from ?? 2 ** 32;
      for (let start = from, size = 1; start < end; start += size) {
        for (size = 1; start % (size * 2) === 0 && start + size * 2 <= end; ) size *= 2;
        const key = prefixKey(list, pack([start]).reverse(), 32 - Math.log2(size));
        this.entries.push(["prefixes", key, pack([this.#row(row)])]);
      }
    }
  }

  #rows(rows: readonly Reaches[]): number[] {
    return rows.flat().map((row) => this.#row(row));
  }

  #row(row: Row): number {
    const room = this.#room;
    if (!this.rowIds.has(row)) {
      const id = room.newIds(1);
      const moves = row.moves.map(({ table, stops, first, again, denied }) => [
        room.cellOf(table),
        Number(stops),
        ...[first, again, denied].map((each) => room.columnOf(each)),
      ]);
      this.entries.push(["rows", id, rowValue(row.granted, row.lenient, moves)]);
      this.rowIds.set(row, id);
    }
    return this.rowIds.get(row) as number;
  }
}
