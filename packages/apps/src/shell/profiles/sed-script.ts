/** A file that a script names. */
interface Named {
  readonly role: "read" | "write";
  readonly path: string;
}

const PLAIN_ADDRESS = /\d+(?:~\d+)?|\$|[+~]\d+/y;
const REST_OF_LINE = /[^\n]*/y;

/** The files that a sed script reads and writes. Nothing if it runs a command, or is not understood. */
export function scanSed(script: string): Named[] | undefined {
  if (/^\d+(?:,(?:\d+|\$))?p$/.test(script)) return [];
  const named: Named[] = [];
  let at = 0;

  function take(form: RegExp): string {
    form.lastIndex = at;
    const [found = ""] = form.exec(script) ?? [];
    at += found.length;
    return found;
  }

  /** Moves past the next `end`. seds differ over one that stands in brackets, so that is not understood. */
  function delimited(end: string | undefined, isPattern: boolean): boolean {
    if (!end || /[\\\n[\]]|[^\0-\x7f]/.test(end)) return false;
    while (at < script.length) {
      const brackets = isPattern ? take(/\[\^?\]?(?:\[:\w+:\]|\[(?![:.=])|[^[\]\n])*\]/y) : "";
      if (brackets.includes(end)) return false;
      if (brackets) continue;
      const character = script[at++];
      if (character === end) return true;
      if (character === "\\") at++;
      else if (character === "\n" || (isPattern && character === "[")) return false;
    }
    return false;
  }

  function address(): boolean {
    if (take(PLAIN_ADDRESS)) return true;
    const opening = take(/\/|\\./y);
    if (opening && !delimited(opening.at(-1), true)) return false;
    if (opening) take(/[IM]*/y);
    return true;
  }

  function file(role: Named["role"]): boolean {
    take(/[ \t]*/y);
    named.push({ role, path: take(REST_OF_LINE) });
    return true;
  }

  function command(): boolean {
    const letter = script[at++] ?? "";
    if ("{}".includes(letter)) return letter !== "";
    if ("rRwW".includes(letter)) return file(letter.toLowerCase() === "r" ? "read" : "write");
    if ("aic#".includes(letter)) {
      // Text runs to the end of the line, and on past a backslash. A comment does not.
      take(letter === "#" ? REST_OF_LINE : /(?:[^\\\n]|\\.?)*/sy);
      return true;
    }
    if (letter === "s" || letter === "y") {
      const end = script[at++];
      if (!delimited(end, letter === "s") || !delimited(end, false)) return false;
      take(/[gpiImM\d]*/y);
      if (take(/w/y)) return file("write");
    } else if (":btT".includes(letter)) take(/[ \t]*\w*/y);
    else if ("qQl".includes(letter)) take(/[ \t]*\d*/y);
    else if (!"=dDFgGhHnNpPxz".includes(letter)) return false;
    take(/[ \t]*/y);
    return at >= script.length || ";\n}#".includes(script[at] as string);
  }

  for (take(/[\s;]*/y); at < script.length; take(/[\s;]*/y)) {
    if (!address() || (take(/[ \t]*,[ \t]*/y) && !address())) return undefined;
    take(/[ \t!]*/y);
    if (!command()) return undefined;
  }
  return named;
}
