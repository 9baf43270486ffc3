import { once } from "node:events";
import type { Writable } from "node:stream";
import { visible } from "@ac4a/core/visible";

export type Output = Writable & { readonly isTTY?: boolean };

const WIDEST_PADDING = 48;
const PROGRESS_EVERY_MS = { terminal: 100, file: 5_000 };

/** For text whose line ends are our own. */
export function visibleLines(text: string): string {
  return text.split("\n").map(visible).join("\n");
}

/** Everything that a command prints passes through here, so that nothing unseen reaches the terminal. */
export class Terminal {
  /** `--json` was given. */
  readonly json: boolean;
  readonly #stdout: Output;
  readonly #stderr: Output;
  #progressAt = performance.now();
  #showsProgress = false;

  constructor(stdout: Output, stderr: Output, json: boolean) {
    this.#stdout = stdout;
    this.#stderr = stderr;
    this.json = json;
  }

  print(...lines: string[]): void {
    this.#write(this.#stdout, lines);
  }

  /** For the person, and not for whatever reads standard output. */
  note(...lines: string[]): void {
    this.#write(this.#stderr, lines);
  }

  /** A command's result: the data under `--json`, and otherwise the lines. */
  result(data: unknown, lines: () => readonly string[]): void {
    this.#write(this.#stdout, this.json ? JSON.stringify(data, undefined, 2).split("\n") : lines());
  }

  /** A file's own text. Only on a terminal is it changed. */
  passOn(text: string): void {
    this.#stdout.write(this.#stdout.isTTY ? visibleLines(text) : text);
  }

  /** As `result`, for a list of any length. It reads no faster than it can print, and counts the items. */
  async list<Item>(items: AsyncIterable<Item>, line: (item: Item) => string): Promise<number> {
    let count = 0;
    for await (const item of items) {
      this.print(this.json ? `${count ? "," : "["} ${JSON.stringify(item)}` : line(item));
      count++;
      if (this.#stdout.writableNeedDrain) await once(this.#stdout, "drain");
    }
    if (this.json) this.print(count ? "]" : "[]");
    return count;
  }

  /** Cheap enough to call at every step. */
  progress(text: () => string): void {
    const { isTTY } = this.#stderr;
    if (performance.now() - this.#progressAt < PROGRESS_EVERY_MS[isTTY ? "terminal" : "file"]) return;
    this.#progressAt = performance.now();
    this.#showsProgress = !!isTTY;
    this.#stderr.write(isTTY ? `\r\x1b[K${visible(text())}` : `${visible(text())}\n`);
  }

  #write(stream: Output, lines: readonly string[]): void {
    if (this.#showsProgress) this.#stderr.write("\r\x1b[K");
    this.#showsProgress = false;
    stream.write(lines.map((line) => `${visible(line)}\n`).join(""));
  }
}

/** Lines with their cells in columns. One long cell does not push the others out. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(visible));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [at, { length }] of row.entries()) {
      if (length <= WIDEST_PADDING) widths[at] = Math.max(widths[at] ?? 0, length);
    }
  }
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

/** Indented rows for a `table`, one for each value, all under one label. */
export function labelled(label: string, values: readonly unknown[]): string[][] {
  return values.map((value) => ["", label, String(value)]);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : nouns}`;
}

/** To the second, in a form that `--since` reads back. */
export function printTime(time: number): string {
  return new Date(time).toJSON()?.replace(/\.\d+Z$/, "Z") ?? "the far future";
}
