/** A double holds 15 digits for certain. */
const LONG_NUMBER = /(?<![\d.])[\d.]{16}/;

/** `JSON.parse`, but a number that it might round is what `keep` makes of its digits. By default, text. */
export function parseExactly(text: string, keep: (digits: string) => unknown = String): unknown {
  // A reviver makes parsing ten times slower.
  if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, { source = "" }: { source?: string } = {}) =>
    typeof value === "number" && LONG_NUMBER.test(source) ? keep(source) : value,
  );
}

/** Data that `JSON.stringify` writes with the digits that it came with. */
export function parseToRewrite(text: string): unknown {
  return parseExactly(text, (JSON as JSON & { rawJSON(text: string): unknown }).rawJSON);
}

/** JSON in which any parser finds the true digits of a long id, as text. What is not JSON stays as it is. */
export function quoteLongIds(text: string): string {
  if (!LONG_NUMBER.test(text)) return text;
  let hasId = false;
  function keep(digits: string): unknown {
    const isId = /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));
    hasId ||= isId;
    return isId ? digits : Number(digits);
  }
  try {
    const data = parseExactly(text, keep);
    return hasId ? JSON.stringify(data) : text;
  } catch {
    return text;
  }
}

/** Parsers disagree about which of two values a key has. `data` is what `text` was parsed to. */
export function repeatsKey(text: string, data: unknown): boolean {
  return countKeys(text) !== countKeys(JSON.stringify(data));
}

function countKeys(json: string): number {
  let keys = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (character === ":" && !inString) keys++;
  }
  return keys;
}
