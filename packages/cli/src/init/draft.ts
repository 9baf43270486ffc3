import { cut } from "@ac4a/core";
import { type ReadyMade, readyMadeNeeds } from "./ready-made.ts";
import { literal, wordsOf } from "./spelling.ts";

/** A tool as its server describes it. None of this is trusted. */
export interface ListedTool {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema: {
    readonly properties?: object | undefined;
    readonly required?: readonly string[] | undefined;
  };
  readonly annotations?: { readonly readOnlyHint?: boolean | undefined } | undefined;
}

/** Node names, each with what comes below it. */
type Tree = Map<string, Tree>;

const PLAIN_NAME = /^[A-Za-z][A-Za-z0-9_-]{0,63}$/;
/** Arguments that say what is touched, outermost first. Needs are stored, so none may look like a secret. */
const CONTAINERS =
  "org organization owner workspace project repo repository database bucket channel table branch";
const IDENTIFIERS = [...CONTAINERS.split(" "), "id", "number", "path"];
const SECRET = /session|token|secret|key|password|auth|cookie|card|account|phone|security/i;
const DEEPEST = 3;
const LONGEST_NOTE = 200;

const ASKABLE_OFF = `  // A call that is not granted waits for an operator. For a personal assistant, ask the person in the chat:
  // askable: "all",`;
export const ASKABLE = `  // The person in the chat is asked about what is not granted. If they may not decide, take this out: an operator will.
  askable: "all",`;

/** A gateway's configuration is named with `--config`, from any folder, and must open one store from all of them. */
export const GATEWAY_STORE = `  store: sqliteStore(\`\${import.meta.dirname}/ac4a.db\`),`;

const pascal = (name: string) =>
  wordsOf(name)
    .map((word) => word[0]?.toUpperCase() + word.slice(1))
    .join("");
const quoted = (text: string) => literal(text.length > LONGEST_NOTE ? `${cut(text, LONGEST_NOTE)}…` : text);

const spell = ({ name }: ListedTool) => (/^[\w-]+$/.test(name) ? name : literal(name));

/** A name with `*` would be a pattern for other tools, and the rest cannot be keys or ids. */
export function canDraft({ name }: ListedTool): boolean {
  return /^[^*]{1,256}$/s.test(name) && name.isWellFormed() && !(name in Object.prototype);
}

export function appNameOf(server: string): string {
  const name = pascal(cut(server, 40));
  return PLAIN_NAME.test(name) && !/^(Tool|Files|Web|Mail)$/.test(name) ? name : "Mcp";
}

export interface DraftOptions {
  readonly app: string;
  readonly prefix: string;
  /** The ready-made apps that may stand for arguments. */
  readonly readyMade: readonly ReadyMade[];
  /** The export that names the server for the gateway, if it is known. */
  readonly servers: string | undefined;
}

/** Each tool needs a permission of its own, whatever the server says of it, narrowed by its identifying arguments. */
export function draftConfig(
  tools: readonly ListedTool[],
  { app, prefix, readyMade, servers }: DraftOptions,
): string {
  const tree: Tree = new Map();
  const used = new Set<string>();
  const signatures = tools.flatMap((tool) => {
    let below = tree;
    let need = `use ${app}:Tool(${spell(tool)})`;
    const identifiers = identifiersOf(tool);
    // A path below a repository or a bucket is no file of this machine's.
    const isRemote = identifiers.some((name) => CONTAINERS.split(" ").includes(wordsOf(name)[0] ?? ""));
    const more = readyMadeNeeds(
      tool,
      readyMade.filter((each) => each !== "filesApp" || !isRemote),
    );
    for (const { factory } of more) used.add(factory);
    for (const argument of identifiers.filter((name) => !more.some(({ argument }) => argument === name))) {
      const wanted = pascal(argument);
      const node = [...below.keys()].find((known) => known.toLowerCase() === wanted.toLowerCase()) ?? wanted;
      below = below.set(node, below.get(node) ?? new Map()).get(node) as Tree;
      need += `::${node}($${argument})`;
    }
    const name = prefix + tool.name;
    const key = /^[A-Za-z_]\w*$/.test(name) ? name : literal(name);
    const needs = [need, ...more.map(({ template }) => template)].map(literal).join(", ");
    return [
      ...notesOn(tool).map((note) => `    // ${note}`),
      `    ${key}: ${more.length ? `[${needs}]` : needs},`,
    ];
  });
  const reading = tools.filter(({ annotations }) => annotations?.readOnlyHint === true);
  const offer = [
    "Grants for every principal. The server calls these read-only: keep those that you believe.",
    "grants: [",
    ...reading.map((tool) => `  ${literal(`use ${app}:Tool(${spell(tool)})`)},`),
    "],",
  ];
  const factories = [...used].sort();
  const nodes: Tree = new Map([["Tool", tree]]);
  if (servers) {
    nodes.set("Resource", new Map()).set("Prompt", new Map());
    signatures.push(
      "    // The gateway offers resources and prompts only while these are here.",
      `    "resources/read": "use ${app}:Resource($uri)",`,
      `    "prompts/get": "use ${app}:Prompt($name)",`,
    );
  }
  return `${factories.length ? `import { ${factories.join(", ")} } from "@ac4a/apps";\n` : ""}import { defineApp, type GuardOptions, text } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";

// Drafted from an MCP server's list of tools. Nothing is granted, and a tool that is not listed is refused.
// \`use ${app}:Tool(NAME)\` grants a tool as a whole, and the nodes below it narrow that to some arguments.
// The text in quotes is the server's own, and nothing has checked it.
const server = defineApp("${app}", {
  actions: ["use"],
  resources: {
${printTree(nodes, "    ").join("\n")}
  },
});

${servers ?? ""}export default {
  apps: [${["server", ...factories.map((factory) => `${factory}()`)].join(", ")}],
${servers ? GATEWAY_STORE : '  store: sqliteStore("ac4a.db"),'}
${servers ? ASKABLE : ASKABLE_OFF}
${(reading.length ? offer : []).map((line) => `  // ${line}\n`).join("")}  tools: {
${signatures.join("\n")}
  },
} satisfies GuardOptions;
`;
}

function identifiersOf({ inputSchema: { properties = {}, required = [] } }: ListedTool): string[] {
  const rank = (name: string) => {
    const words = wordsOf(name);
    const container =
      CONTAINERS.split(" ").includes(words[0] ?? "") && /^(id|name)?$/.test(words.slice(1).join());
    return container ? IDENTIFIERS.indexOf(words[0] as string) : IDENTIFIERS.indexOf(words.at(-1) ?? "");
  };
  return Object.entries(properties)
    .filter(
      ([name, shape]) => required.includes(name) && ["string", "integer", "number"].includes(shape?.type),
    )
    .map(([name]) => name)
    .filter((name) => PLAIN_NAME.test(name) && !SECRET.test(name) && rank(name) >= 0)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, DEEPEST);
}

function notesOn({
  description,
  inputSchema: { properties = {}, required = [] },
  annotations,
}: ListedTool): string[] {
  const names = Object.keys(properties).map(
    (name) => (PLAIN_NAME.test(name) ? name : quoted(name)) + (required.includes(name) ? "" : "?"),
  );
  const claim = annotations?.readOnlyHint ? " The server calls it read-only." : "";
  return [...(description ? [quoted(description)] : []), `Arguments: ${names.join(", ") || "none"}.${claim}`];
}

function printTree(tree: Tree, indent: string): string[] {
  return [...tree].flatMap(([name, below]) =>
    below.size
      ? [`${indent}${name}: text({ children: {`, ...printTree(below, `${indent}  `), `${indent}} }),`]
      : [`${indent}${name}: text(),`],
  );
}
