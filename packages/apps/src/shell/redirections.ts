import type { Redirection } from "unbash";
import { endsPlainly } from "./here-document.ts";
import type { Line } from "./line.ts";
import type { Found } from "./term.ts";
import { readParts, readWord } from "./words.ts";

/** What a command is given to read. */
export interface Input {
  /** Tells its here-documents and here-strings from any others. */
  readonly marks?: string;
  /** The text of the last of them, if that is fixed. */
  readonly text?: string | undefined;
  readonly isPiped?: boolean;
  /** The paths that `find` pipes to it. */
  readonly found?: Found | undefined;
}

/** Notes the files that are redirected, and returns the text that is fed in. */
export function readRedirections(line: Line, nodes: readonly Redirection[]): Input {
  let [marks, text]: [string, string | undefined] = ["", undefined];
  for (const node of nodes) {
    const { descriptor } = node;
    if (descriptor && (descriptor.type !== "FileDescriptor" || descriptor.end - descriptor.pos > 1))
      line.doubt();
    if (node.type === "HereDoc") {
      if (!endsPlainly(node, line.source)) line.doubt();
      if (!node.delimiter?.quoted) readParts(node.body.parts, line);
      marks += JSON.stringify([node.operator, node.delimiter?.quoted, node.body.text]);
      text = node.body.text;
      continue;
    }
    const target = node.target && readWord(node.target, line);
    if (!target) line.doubt();
    else if (node.type === "HereString") [marks, text] = [marks + JSON.stringify(target.text), target.value];
    else if (node.operator.endsWith("&") && /^(?:\d|-)$/.test(target.text)) continue;
    else if (target.value !== "/dev/null") {
      // bash expands the word after >& twice.
      if (node.operator.endsWith("&")) line.doubt();
      line.actions.push({ routes: line.routes, operator: node.operator, target });
    }
  }
  return { marks, text };
}
