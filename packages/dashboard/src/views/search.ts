function fold(text: string): string {
  return text.normalize().toLowerCase();
}

/** Tests whether some texts hold every word of a search between them, in any order and letter case. */
export function matcher(search = ""): (texts: readonly (string | undefined)[]) => boolean {
  const words = fold(search).match(/\S+/g);
  if (!words) return () => true;
  return (texts) => {
    const text = fold(texts.join("\n"));
    return words.every((word) => text.includes(word));
  };
}
