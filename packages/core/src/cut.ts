/** At most `length` UTF-16 units from the start of a text or, if negative, from its end. Providers reject half a character. */
export function cut(text: string, length: number): string {
  if (text.length <= Math.abs(length)) return text;
  return length < 0
    ? text.slice(length).replace(/^[\udc00-\udfff]/, "")
    : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
