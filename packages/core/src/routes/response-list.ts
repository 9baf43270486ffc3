import { parseExactly, parseToRewrite } from "../exact-json.ts";

type Data = Record<string, unknown>;

/** What stands in for a withheld item: a function of it, or the names of the fields that it keeps. */
export type Placeholder = readonly string[] | { make(item: Data): unknown }["make"];

/** Where a response has its list, and what a withheld item leaves there. */
export interface ListShape {
  readonly path: readonly string[];
  readonly placeholder: Placeholder | undefined;
}

/** Gives the admitted items, in their order. It throws if it is given no list. */
export type Admit = (items: unknown) => Promise<readonly unknown[]>;

export interface Filtered {
  readonly json: string;
  readonly withheld: number;
  /** How many items the server sent, if it sent a list. */
  readonly sent?: number;
}

const TOTAL = /^total|total$|(?<!ac|dis)count$/i;
const OF_PAGES = /pages|page[-_]?(count|total)|total[-_]?page/i;
const COUNTING = new RegExp(
  `${TOTAL.source}|^(skip|offset|limit|pages?|per_?page|size|unread|has_?more|ok|success|data|meta)$`,
  "i",
);

export function listIn(data: unknown, path: readonly string[]): unknown {
  return path.reduce((holder, name) => Object(holder)[name], data);
}

/** Cuts a response's JSON down to the admitted items. */
export async function filterList(json: string, shape: ListShape, admit: Admit): Promise<Filtered> {
  const { path, placeholder } = shape;
  let data: unknown;
  try {
    data = json.trim() ? parseExactly(json) : null;
  } catch {
    // `admit` refuses it below.
  }
  const items = listIn(data, path);
  if (!Array.isArray(items) && (items === null || onlyCounts(data))) return { json, withheld: 0 };
  const kept = await admit(Array.isArray(items) ? items : {});
  const all = items as unknown[];
  const counts = { sent: all.length, withheld: all.length - kept.length };
  if (!counts.withheld) return { json, ...counts };

  const response = parseToRewrite(json);
  const written = listIn(response, path) as unknown[];
  let next = 0;
  const shown = written.splice(0).flatMap((item, at) => {
    if (next >= kept.length || all[at] !== kept[next]) return placeholder ? [standIn(placeholder, item)] : [];
    next++;
    return [item];
  });
  for (const item of shown) written.push(item);
  if (path.length) lowerTotals(listIn(response, path.slice(0, -1)) as Data, all.length, shown.length);
  return { json: JSON.stringify(response), ...counts };
}

function standIn(placeholder: Placeholder, item: unknown): unknown {
  if (typeof placeholder === "function") return placeholder(item as Data);
  return Object.fromEntries(placeholder.map((name) => [name, Object(item)[name]]));
}

/** A client that has fewer items than the total asks for the rest for ever, so a last page's total is lowered. */
function lowerTotals(holder: Data, sent: number, shown: number): void {
  const before = Number(holder.skip ?? holder.offset ?? 0);
  for (const [name, value] of Object.entries(holder))
    if (TOTAL.test(name) && !OF_PAGES.test(name) && value === before + sent) holder[name] = before + shown;
}

/** Any text, or a field of another name, could be a record that the mapping has missed. */
function onlyCounts(data: unknown): boolean {
  if (data === null || typeof data === "number" || typeof data === "boolean") return true;
  if (typeof data !== "object") return false;
  return Object.entries(data).every(([name, value]) => COUNTING.test(name) && onlyCounts(value));
}
