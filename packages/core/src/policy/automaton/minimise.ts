/** A machine that answers each letter with an output and moves on. State 0 is the start. */
export interface Machine {
  /** By state, then letter. */
  readonly next: readonly (readonly number[])[];
  readonly output: readonly (readonly number[])[];
}

/**
 * Merges the states that no trace tells apart. `merged` gives each old state's new number. States keep their
 * order, so a machine that was numbered breadth first still is.
 */
export function minimise(machine: Machine): Machine & { readonly merged: readonly number[] } {
  const numbers = new Map<Set<number>, number>();
  const kept: number[] = [];
  const merged = equivalents(machine).map((block, state) => {
    if (!numbers.has(block)) numbers.set(block, kept.push(state) - 1);
    return numbers.get(block) as number;
  });
  return {
    next: kept.map((state) => (machine.next[state] as number[]).map((to) => merged[to] as number)),
    output: kept.map((state) => machine.output[state] as number[]),
    merged,
  };
}

/** Each state's class, by Hopcroft's algorithm: refining in rounds would be quadratic on a counter. */
function equivalents({ next, output }: Machine): Set<number>[] {
  const byOutput = new Map<string, Set<number>>();
  const blockOf = output.map((row, state) => {
    const block = byOutput.get(String(row)) ?? new Set<number>();
    byOutput.set(String(row), block);
    return block.add(state);
  });
  const arrivals = next.map((): { from: number; letter: number }[] => []);
  for (const [from, row] of next.entries()) {
    for (const [letter, to] of row.entries()) arrivals[to]?.push({ from, letter });
  }

  const splitters = new Set(byOutput.values());
  for (const splitter of splitters) {
    splitters.delete(splitter);
    const into = [...splitter].flatMap((state) => arrivals[state] ?? []);
    for (const onOneLetter of Map.groupBy(into, ({ letter }) => letter).values()) {
      for (const [block, leaving] of Map.groupBy(onOneLetter, ({ from }) => blockOf[from] as Set<number>)) {
        if (leaving.length === block.size) continue;
        const part = new Set<number>();
        for (const { from } of leaving) {
          block.delete(from);
          blockOf[from] = part.add(from);
        }
        splitters.add(splitters.has(block) || part.size < block.size ? part : block);
      }
    }
  }
  return blockOf;
}
