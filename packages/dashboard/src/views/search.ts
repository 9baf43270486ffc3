type Texts = readonly (string | undefined)[];

/**
 * Tests whether some texts hold every word of a search between them, in any order and letter case.
 * Ids are not on screen, so only a whole one matches.
 */
export function matcher(search = ""): (texts: Texts, ids?: readonly string[]) => boolean {
  const tests = (search.normalize().match(/\S+/g) ?? []).map((word) => {
    const pattern = new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
    // Only a word beyond ASCII can be spelt in two ways, and most searches are spared the copying.
    const isPlain = /^[!-~]+$/.test(word);
    return { id: word.toLowerCase(), isIn: (text = "") => pattern.test(isPlain ? text : text.normalize()) };
  });
  return (texts, ids = []) =>
    tests.every(({ id, isIn }) => ids.includes(id) || texts.some((text) => isIn(text)));
}
