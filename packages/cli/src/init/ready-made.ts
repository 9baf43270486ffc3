import type { ListedTool } from "./draft.ts";
import { wordsOf } from "./spelling.ts";

/** The functions of @ac4a/apps that a draft may use. */
export const READY_MADE = ["filesApp", "mailApp", "webApp"] as const;
export type ReadyMade = (typeof READY_MADE)[number];

interface Shape {
  readonly type?: string;
  readonly format?: string;
  readonly items?: Shape;
  readonly anyOf?: readonly Shape[];
}

const PATH = /(^| )(file ?)?paths?$|^(file ?name|dir|directory|cwd)$/;
const URL_NAME = /(^| )ur[li]s?$/;
const ADDRESS = /^(to|cc|bcc|recipients?)( (e?mail )?address(es)?| emails?)?$/;
const READING = /^(get|read|fetch|list|search|view|find)$/;

/** What a tool's paths, URLs and mail addresses need, besides the permission for the tool itself. */
export function readyMadeNeeds(tool: ListedTool, factories: readonly ReadyMade[]) {
  const { properties = {}, required = [] } = tool.inputSchema;
  const verb = wordsOf(tool.name)[0] ?? "";
  const onlyReads = tool.annotations?.readOnlyHint ?? READING.test(verb);
  const actions = onlyReads ? ["read"] : ["read", "write"];
  const isMail = /mail/i.test(`${tool.name} ${tool.description}`);

  return Object.entries(properties).flatMap(([argument, shape]) => {
    const text = textIn(shape);
    if (!text || !/^[A-Za-z]\w{0,63}$/.test(argument)) return [];
    const name = wordsOf(argument).join(" ");
    // Where the server has a default, a call without the argument still touches something.
    const isOptional = !required.includes(argument) && !shape.default?.length;
    const hole = `$${argument}${isOptional ? "?" : ""}`;
    const needs = (factory: ReadyMade, node: string, verbs: readonly string[]) =>
      factories.includes(factory)
        ? verbs.map((each) => ({ factory, argument, template: `${each} ${node}(${hole})` }))
        : [];
    if (!onlyReads && (text.format === "email" || (isMail && ADDRESS.test(name))))
      return needs("mailApp", "Mail:To", ["send"]);
    if (/^ur[il]$/.test(text.format ?? "") || (URL_NAME.test(name) && name !== "uri"))
      return needs("webApp", "Web:Url", actions);
    return PATH.test(name) ? needs("filesApp", "Files:Path", actions) : [];
  });
}

/** The schema of the text that an argument is, may be, or is a list of. */
function textIn(shape: Shape | undefined, depth = 3): Shape | undefined {
  if ([shape?.type].flat().includes("string")) return shape;
  const inner = depth ? [shape?.items, shape?.anyOf].flat() : [];
  return inner.map((each) => each && textIn(each, depth - 1)).find(Boolean);
}
