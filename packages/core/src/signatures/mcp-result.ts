// A server of the Model Context Protocol may give one list several times over: as text, in a block for each item, in an
// embedded resource and as structured content.
import { quoteLongIds } from "../exact-json.ts";
import { canonicalJson } from "../json.ts";

interface Block {
  readonly type: string;
  readonly text?: string;
  readonly resource?: { readonly uri?: string; readonly mimeType?: string; readonly text?: string };
}

export interface McpResult {
  readonly content: readonly Block[];
  readonly structuredContent?: unknown;
  readonly isError?: boolean;
}

const KEY = /^(content|isError|structuredContent|resultType|_meta)$/;
const BLOCK = /^(text|image(_url)?|audio|resource(_link)?|file|media)$/;

/** Many APIs call the list in a page `content` too. */
export function isMcpResult(result: unknown): result is McpResult {
  const content = (result as Partial<McpResult> | undefined)?.content;
  if (!Array.isArray(content)) return false;
  if (isFailure(result)) return true;
  return content.length
    ? content.every(
        (block) => BLOCK.test(block?.type) && (block.type !== "text" || typeof block.text === "string"),
      )
    : Object.keys(result as object).every((key) => KEY.test(key));
}

/** MCP reports a failure in the result. One with blocks or keys that we do not know has failed all the same. */
export function isFailure(result: unknown): boolean {
  const { isError, content } = (result ?? {}) as Partial<McpResult>;
  return (
    isError === true && Array.isArray(content) && content.every((block) => typeof block?.type === "string")
  );
}

/** The texts that may hold a result's data, the likeliest first. */
export function textsOf({ content, structuredContent }: McpResult): string[] {
  const joined = [content.map(({ text }) => text), content.map(({ resource }) => resource?.text)]
    .map((texts) => texts.filter((text) => text !== undefined))
    .flatMap((texts) => (texts.length ? texts.join("\n") : []));
  return structuredContent === undefined ? joined : [...joined, JSON.stringify(structuredContent)];
}

/** The items of a result, wherever it has them. */
export function listIn(result: McpResult): unknown[] | undefined {
  const { content, structuredContent } = result;
  const values = content.map(dataIn);
  const lists = values.filter(Array.isArray);
  if (lists.length) return lists.flat();
  const whole = textsOf(result).map(parse).find(Array.isArray);
  if (whole) return whole;
  const records = values.filter(isRecord);
  const all = listsIn(structuredContent);
  const ofRecords = all.filter((each) => each.some(isRecord));
  const [list, other] = ofRecords.length ? ofRecords : all;
  if (list && !other) return list;
  // An object that holds a list of objects may be a page, whose own fields say nothing of its items.
  const isPage = (record: object) =>
    Object.values(record).some((each) => Array.isArray(each) && each.some(isRecord));
  if (records.length > 1 || (records[0] && !isPage(records[0]))) return records;
  return content.length || isRecord(structuredContent) ? undefined : [];
}

function listsIn(value: unknown): unknown[][] {
  if (Array.isArray(value)) return [value];
  return isRecord(value) ? Object.values(value).flatMap(listsIn) : [];
}

/** A failure that says only what went wrong. It has nothing but text, which opens no object or list, so it holds no data. */
export function isPlainFailure(result: McpResult): boolean {
  const hasOnly = (value: object, keys: readonly string[]) =>
    Object.entries(value).every(([key, each]) => each === undefined || keys.includes(key));
  const isProse = (block: Block) =>
    block.type === "text" &&
    hasOnly(block, ["type", "text", "annotations"]) &&
    !/\{|\[\s*["'\d[-]/.test(block.text ?? "");
  return (
    result.isError === true &&
    hasOnly(result, ["isError", "content", "resultType", "_meta"]) &&
    result.content.every(isProse)
  );
}

/** The result in the shape that it had, with only these items. Other text goes, since it could repeat the rest. */
export function withItems(result: McpResult, items: readonly unknown[]): McpResult {
  const { content, structuredContent, isError } = result;
  const kept = new Set(items.map(canonicalJson));
  const isKept = (item: unknown) => kept.has(canonicalJson(item));
  const blocks = content.flatMap((block) => {
    const data = dataIn(block);
    const part = Array.isArray(data)
      ? data.filter(isKept)
      : isRecord(data) && isKept(data)
        ? data
        : undefined;
    // The address of a resource may name what was withheld from it.
    return part && [part].flat().length ? [{ block, part }] : [];
  });
  // The items may have stood elsewhere than in whole blocks.
  const isAll = blocks.length > 0 && blocks.flatMap(({ part }) => part).length >= items.length;
  const parts = isAll ? blocks : [{ block: { type: "text" }, part: items }];
  const withheld = (listIn(result) ?? []).filter((item) => !isKept(item));
  return {
    content: parts.map(({ block, part }) => withText(block, JSON.stringify(part))),
    ...(structuredContent !== undefined && {
      structuredContent: emptied(structuredContent, items, withheld),
    }),
    ...(isError !== undefined && { isError }),
  };
}

/** Every key keeps its type, for a client that holds the result to a schema. Text and numbers outside the items are blanked. */
function emptied(structured: unknown, items: readonly unknown[], withheld: readonly unknown[]): unknown {
  const kept = new Set(items.flatMap((item) => [likeness(item), likeness(item, true)]));
  const isKept = (item: unknown) => kept.has(likeness(item));
  // A table may have an item's id or name as a key.
  const hidden = new Set(
    withheld
      .flatMap((item) => (isRecord(item) ? Object.values(item) : [item]))
      .flatMap((name) => (typeof name === "object" ? [] : String(name))),
  );

  function empty(value: unknown): unknown {
    if (Array.isArray(value)) return value.filter(isKept);
    if (typeof value === "number") return 0;
    if (typeof value === "string") {
      const list = parse(value);
      return Array.isArray(list) ? JSON.stringify(empty(list)) : "";
    }
    if (!isRecord(value) || isKept(value)) return value;
    const shown = Object.entries(value)
      .map(([key, each]) => [key, empty(each)] as const)
      .filter(([key, each]) => !hidden.has(key) || [each].flat().some(isKept));
    return Object.fromEntries(shown);
  }
  return empty(structured);
}

/** The same for both copies of an item: text may leave out nulls, and parsing has rounded long numbers in structured content. */
function likeness(item: unknown, rounded = false): string {
  const alike = (_: string, value: unknown) =>
    rounded && typeof value === "string" && /^-?\d{16,}$/.test(value) ? Number(value) : (value ?? undefined);
  return canonicalJson(JSON.parse(canonicalJson(item), alike));
}

function withText({ resource }: Block, text: string): Block {
  return resource
    ? { type: "resource", resource: { uri: resource.uri, mimeType: resource.mimeType, text } }
    : { type: "text", text };
}

function dataIn({ text, resource }: Block): unknown {
  return parse(text ?? resource?.text ?? "");
}

function parse(text: string): unknown {
  try {
    return JSON.parse(quoteLongIds(text.trim()));
  } catch {
    return undefined;
  }
}

function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
