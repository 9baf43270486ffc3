import { defineApp } from "../../resources/app.ts";
import { text } from "../../resources/names.ts";
import { integer } from "../../resources/numbers.ts";
import { Catalog } from "../../resources/parse.ts";
import { segments } from "../../resources/segments.ts";
import type { Vocabulary } from "../language/compile.ts";
import type { Need } from "./reference-match.ts";

export const TOOLS = ["a", "b", "c"];
export const DECLARATIONS = "event e(id: text, to: text, n: number)\nevent f(id: text)";

/** The names that calls use, and one that stands for all the others. */
export const NAMES = ["p", "q", "1"];
/** Other spellings of those names, which may or may not mean the same. */
export const SPELLINGS: Readonly<Record<string, string>> = { "01": "1", "1.0": "1", ｐ: "p" };
export const VALUES = [...NAMES, ...Object.keys(SPELLINGS), "other"];
export const PATHS = [...NAMES, "d", "d/x", "d/e", "d/e/y"];
const SLOTS = ["1", "2", "3", "4"];

const apps = [
  defineApp("Vault", {
    actions: ["read", "write"],
    resources: { Item: text({ children: { Pin: text() } }) },
  }),
  defineApp("Box", {
    actions: ["read"],
    resources: { Slot: integer({ min: 1, max: 4, children: { Tag: text() } }) },
  }),
  defineApp("Disk", { actions: ["read", "write"], resources: { Path: segments() } }),
];

/** A world so small that every resource in it can be listed. A call says what it needs, and all is granted. */
export const world = {
  apps,
  tools: Object.fromEntries(
    TOOLS.map((tool) => [tool, (args: { needs?: unknown }) => args.needs as string[]]),
  ),
  grants: [
    "read Vault:Item(?)",
    "write Vault:Item(?)",
    "read Box:Slot(?)",
    "read Disk:Path(?)",
    "write Disk:Path(?)",
  ],
};

export const worldVocabulary: Vocabulary = {
  catalog: new Catalog(apps),
  toolNames: TOOLS,
  tool: () => ({ typesAt: () => [] }),
};

/** A node is more than its children, so it has an atom of its own beside theirs. */
export function atomsOf(need: string): Need {
  const [action = "", app = "", , top = "", , child] = need.split(/[ :()]+/);
  if (app === "Disk") {
    const paths =
      top === "?" ? [...PATHS, "other"] : PATHS.filter((path) => `${path}/`.startsWith(`${top}/`));
    return paths.map((path) => [action, app, path]);
  }
  const [low, high] = top.split("..");
  const tops = (app === "Box" ? SLOTS : VALUES).filter(
    (value) => top === "?" || value === top || (!!high && Number(low) <= +value && +value <= +high),
  );
  const children = child && child !== "?" ? [child] : VALUES;
  return tops.flatMap((value) => [
    ...(child ? [] : [[action, app, value]]),
    ...children.map((each) => [action, app, value, each]),
  ]);
}
