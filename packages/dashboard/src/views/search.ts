/** Tests whether some texts hold every word of a search between them, in any order and letter case. */
export function matcher(search = ""): (texts: readonly (string | undefined)[]) => boolean {
  const tests = (search.normalize().match(/\S+/g) ?? []).map((word) => {
    const pattern = new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
    // Only a word beyond ASCII can be spelt in two ways, and most searches are spared the copying.
    const isPlain = /^[!-~]+$/.test(word);
    return (text = "") => pattern.test(isPlain ? text : text.normalize());
  });
  return (texts) => tests.every((test) => texts.some((text) => test(text)));
}
