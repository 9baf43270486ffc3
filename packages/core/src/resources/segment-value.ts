/** A value that is cut into segments, or all the values that begin with these. */
export interface Segmented {
  readonly parts: readonly string[];
  /** Just these parts. Otherwise they are a prefix, and whatever extends them is included. */
  readonly exact: boolean;
  /**
   * For an exact value whose parts from this index on could turn out to be anything, as `$x` in `git $x`.
   * Grants cover it as it is written, but it overlaps all that begins with the parts before.
   */
  readonly doubtFrom?: number | undefined;
  /** A further list with prefixes of its own, as a path follows a host. All values of a node have as many. */
  readonly next?: Segmented | undefined;
  /**
   * For a value in a rule: whether a need may be about it, where the parts alone do not tell. It can say yes to
   * another spelling, or no to a need that is known not to get here. What a rule excuses still goes by the parts.
   */
  meets?(this: Segmented, need: Segmented): boolean;
  /** For a value in a rule that is only some of what its parts stand for. It is printed as `text`. */
  readonly pattern?: { readonly text: string; contains(value: Segmented): boolean } | undefined;
}

/** How many leading parts two values share. */
export function sharedParts(a: Segmented, b: Segmented): number {
  let count = 0;
  while (count < a.parts.length && a.parts[count] === b.parts[count]) count++;
  return count;
}

function listContains(outer: Segmented, inner: Segmented): boolean {
  if (outer.exact && !(inner.exact && inner.parts.length === outer.parts.length)) return false;
  return sharedParts(outer, inner) === outer.parts.length;
}

export function contains(outer: Segmented, inner: Segmented): boolean {
  const { pattern } = outer;
  if (pattern && pattern.text !== inner.pattern?.text && !pattern.contains(inner)) return false;
  return listContains(outer, inner) && (!outer.next || !inner.next || contains(outer.next, inner.next));
}

/**
 * Gives a function that spells a value's parts as `other` does, where `plain` makes one text of both.
 * Its result is the value itself if none differs.
 */
export function respeller(
  other: Segmented,
  plain: (part: string) => string,
): (value: Segmented) => Segmented {
  const plainParts: string[] = [];
  const respellNext = other.next && respeller(other.next, plain);
  return (value) => {
    const next = value.next && respellNext?.(value.next);
    let { parts } = value;
    for (let at = sharedParts(value, other); at < parts.length && at < other.parts.length; at++) {
      const [ours, theirs] = [parts[at] as string, other.parts[at] as string];
      plainParts[at] ??= plain(theirs);
      if (plain(ours) !== plainParts[at]) break;
      if (ours !== theirs) parts = parts.with(at, theirs);
    }
    return parts === value.parts && next === value.next ? value : { ...value, parts, next };
  };
}

/** All that a value could turn out to be. */
export function withDoubt(value: Segmented): Segmented {
  const next = value.next && withDoubt(value.next);
  if (value.doubtFrom === undefined) return next === value.next ? value : { ...value, next };
  return { parts: value.parts.slice(0, value.doubtFrom), exact: false, next };
}

/** What two values share, or more where no value can say just that. */
export function intersect(a: Segmented, b: Segmented): Segmented | undefined {
  const rule = b.meets ? b : a;
  const need = b.meets ? a : b;
  const isMet = need.meets ? undefined : rule.meets?.(need);
  if (isMet === false) return undefined;
  if (contains(a, b)) return b;
  if (contains(b, a)) return a;
  const shared = meet(withDoubt(a), withDoubt(b));
  if (!shared) return isMet ? need : undefined;
  return rule.pattern && !(isMet && shared.exact) ? { ...shared, pattern: rule.pattern } : shared;
}

/** Whether two values can name the same thing, by their parts alone. */
export function segmentsOverlap(a: Segmented, b: Segmented): boolean {
  return meet(withDoubt(a), withDoubt(b)) !== undefined;
}

function meet(a: Segmented, b: Segmented): Segmented | undefined {
  const narrower = listContains(a, b) ? b : listContains(b, a) ? a : undefined;
  if (!narrower || !a.next || !b.next) return narrower;
  const next = meet(a.next, b.next);
  return next && { ...narrower, next };
}
