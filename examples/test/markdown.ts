/** The `ts` blocks of a page. One marked `ts fragment` cannot run alone, and is left out. */
export function examplesIn(markdown: string): { line: number; code: string }[] {
  return [...markdown.matchAll(/^```ts\n(.*?)^```$/gms)].map(({ index, 1: code = "" }) => ({
    line: markdown.slice(0, index).split("\n").length,
    code,
  }));
}
