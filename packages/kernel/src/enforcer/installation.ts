import type { Moves, RuleTable } from "@ac4a/core/internal";
import type { Row } from "../plan/judge.ts";
import { allBelow, type Label, type Reaches } from "../plan/labels.ts";
import type { Plan, Stretch } from "../plan/plan.ts";
import { KINDS } from "../plan/vocabulary.ts";
import { chunksOf, edgeKey, FREE_ROW, pack, prefixKey, rowValue, sketchOf } from "./layout.ts";
import type { MapName } from "./program.ts";

/** Where a plan's parts go, among those of other plans. */
export interface Room {
  newIds(count: number): number;
  columnOf(moves: Moves | undefined): number;
  cellOf(table: RuleTable): number;
}

/** What is left of a name, and the label that it leads to. */
type Edge = readonly [chunks: readonly Buffer[], label: Label];

const edgesOf = ({ children }: Label) => [...children].map(([name, child]): Edge => [chunksOf(name), child]);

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
    for (const [inode, rows] of aliases) {
      const reaches = rows.map((row): Reaches => [row, row, row]);
      this.entries.push(["labels", edgeKey(linked, inode), pack([0, 0, ...this.#rows(reaches)])]);
    }
    const lists = room.newIds(KINDS.length);
    for (const [{ bytes, bits }, ports] of blocks) {
      const list = room.newIds(1);
      const key = prefixKey(lists + KINDS.indexOf("connect"), Uint8Array.from(bytes), bits);
      this.entries.push(["prefixes", key, pack([list])]);
      this.#stretches(list, ports);
    }
    for (const [kind, stretches] of users) this.#stretches(lists + KINDS.indexOf(kind), stretches);
    this.root = pack([this.#label(root.rows, edgesOf(root)), linked, lists, 0]);
  }

  /** Enters all that lies below a label, and gives its own `struct label`. */
  #label(rows: readonly Reaches[], edges: readonly Edge[]): Buffer {
    const id = edges.length && this.#room.newIds(1);
    let sketch = 0;
    for (const alike of Map.groupBy(edges, ([[first]]) => first?.toString("hex")).values()) {
      const [[[chunk = Buffer.of(), ...rest], child]] = alike as [Edge];
      // A name that only begins like a labelled one is like any other in its folder.
      const label = rest.length
        ? this.#label(
            rows.map(allBelow),
            alike.map(([chunks, each]) => [chunks.slice(1), each]),
          )
        : this.#label(child.rows, edgesOf(child));
      this.entries.push(["labels", edgeKey(id, chunk), label]);
      sketch |= sketchOf(chunk);
    }
    return pack([id, sketch, ...this.#rows(rows)]);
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
    if (row.granted && !row.moves.length) return FREE_ROW;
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
