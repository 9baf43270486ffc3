/**
 * One character that a screen obeys or does not draw: controls, direction marks, line separators, and blanks such as
 * variation selectors and Hangul fillers. It has a group, so that `split` keeps what it matches.
 */
export const UNSEEN = /([\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/gu;

/**
 * Spells out the characters with which an agent could hide text, move the cursor, reorder a line or forge one.
 * The spelling is JSON's, so JSON and quoted permissions keep their meaning.
 *
 * @example
 * card.textContent = visible(JSON.stringify(request.args));
 */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}
