// What the benchmarks share: seeded inputs, side-by-side timing and tables.

/** Fresh for each run. Set `BENCH_SEED` to repeat one. */
export const seed = Number(process.env.BENCH_SEED ?? Math.floor(Math.random() * 2 ** 32));

/** Seeded choices (mulberry32). */
export class Random {
  #state: number;

  constructor(state = seed) {
    this.#state = state;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }
}

/** One operation on input number `at`, which counts up from 0 for ever. If it returns a promise, that is awaited. */
export type Contender = (at: number) => unknown;

export interface TimingOptions {
  /** Turns for each contender. Default 21. */
  readonly rounds?: number;
  /** Milliseconds in one turn. Default 20. */
  readonly turn?: number;
}

/** Holds each result, so that the compiler cannot drop the work. */
const kept: unknown[] = [undefined];

const AsyncFunction = (async () => {}).constructor;

type Loop = (run: Contender, from: number, to: number, kept: unknown[]) => Promise<void>;

let loops = 0;

/** Compiled afresh for each contender: a shared call site would be optimised for whichever came first. */
function compileLoop(awaits: boolean): Loop {
  const body = `for (let at = from; at < to; at++) kept[0] = ${awaits ? "await " : ""}run(at); // ${loops++}`;
  return AsyncFunction("run", "from", "to", "kept", body);
}

/** Warms a contender up, and returns a function that gives it one turn and reports nanoseconds per operation. */
async function prepare(run: Contender, turn: number): Promise<() => Promise<number>> {
  const first = run(0);
  const loop = compileLoop(first instanceof Promise);
  await first;
  let [at, count] = [1, 1];
  async function take(): Promise<number> {
    const start = performance.now();
    await loop(run, at, at + count, kept);
    const each = (performance.now() - start) / count;
    at += count;
    count = Math.max(1, Math.min(count * 4, Math.round(turn / each)));
    return each * 1e6;
  }
  for (const end = performance.now() + turn * 5; performance.now() < end; ) await take();
  return take;
}

/**
 * The median nanoseconds per operation of each contender. They take short turns in rotating order,
 * so that a busy machine slows them all alike.
 *
 * @example
 * const times = await timeSideBySide({ ours: (at) => set.covers(needs[at % needs.length]), theirs });
 */
export async function timeSideBySide<Name extends string>(
  contenders: Readonly<Record<Name, Contender>>,
  { rounds = 21, turn = 20 }: TimingOptions = {},
): Promise<Record<Name, number>> {
  const entrants: { name: string; take: () => Promise<number>; times: number[] }[] = [];
  for (const [name, run] of Object.entries<Contender>(contenders)) {
    entrants.push({ name, take: await prepare(run, turn), times: [] });
  }
  for (let round = 0; round < rounds; round++) {
    const first = round % entrants.length;
    for (const { take, times } of [...entrants.slice(first), ...entrants.slice(0, first)]) {
      times.push(await take());
    }
  }
  return Object.fromEntries(entrants.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Throws unless a contender gives the expected verdict on inputs 0, 1, 2 and so on. */
export async function checkVerdicts(
  name: string,
  run: Contender,
  expected: readonly unknown[],
): Promise<void> {
  for (const [at, verdict] of expected.entries()) {
    const given = await run(at);
    if (given !== verdict)
      throw new Error(`${name} gave ${given} on input ${at}, not ${verdict}. Seed: ${seed}.`);
  }
}

/** How long `build` takes in nanoseconds, and how many bytes of heap its result holds. */
export async function weigh<T>(build: () => T): Promise<{ built: Awaited<T>; time: number; bytes: number }> {
  const { gc } = globalThis;
  if (!gc) throw new Error("Measuring memory takes node --expose-gc. `npm run bench` passes it.");
  gc();
  const [before, start] = [process.memoryUsage().heapUsed, performance.now()];
  const built = await build();
  const time = (performance.now() - start) * 1e6;
  gc();
  return { built, time, bytes: process.memoryUsage().heapUsed - before };
}

const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function formatTime(nanoseconds: number): string {
  const units = { s: 1e9, ms: 1e6, µs: 1e3 };
  const [unit, size] = Object.entries(units).find(([, size]) => nanoseconds >= size) ?? ["ns", 1];
  return `${figure.format(nanoseconds / size)} ${unit}`;
}

export const formatRatio = (ratio: number): string => `${figure.format(ratio)}x`;
export const formatBytes = (bytes: number): string => `${figure.format(bytes / 1e6)} MB`;

/** Prints a Markdown table whose columns are the rows' keys. */
export function printTable(title: string, rows: readonly Readonly<Record<string, string | number>>[]): void {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = [columns, ...rows.map((row) => columns.map((name) => row[name]?.toLocaleString("en") ?? ""))];
  const widths = columns.map((_, at) => Math.max(3, ...cells.map((line) => line[at]?.length ?? 0)));
  const rule = widths.map((width, at) => (at ? ":".padStart(width, "-") : "-".repeat(width)));
  const lines = cells
    .toSpliced(1, 0, rule)
    .map((line) => line.map((text, at) => text[at ? "padStart" : "padEnd"](widths[at] ?? 0)).join(" | "));
  console.log(`\n${title}\n\n${lines.map((line) => `| ${line} |`).join("\n")}`);
}

export type Target = {
  readonly what: string;
  readonly value: number;
  /** Default `formatRatio`. */
  readonly format?: (value: number) => string;
} & ({ readonly atLeast: number } | { readonly atMost: number });

/** A missed target is reported, and is no failure: timings depend on the machine. */
export function printTargets(targets: readonly Target[]): void {
  const rows = targets.map((target) => {
    const { what, value, format = formatRatio } = target;
    const [bound, met] =
      "atLeast" in target
        ? [`at least ${format(target.atLeast)}`, value >= target.atLeast]
        : [`at most ${format(target.atMost)}`, value <= target.atMost];
    return { What: what, Measured: format(value), Target: bound, Result: met ? "met" : "missed" };
  });
  printTable("Targets", rows);
}
