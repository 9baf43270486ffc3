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

export function intersect(a: Segmented, b: Segmented): Segmented | undefined {
  return contains(a, b) ? b : contains(b, a) ? a : meet(withDoubt(a), withDoubt(b));
}

function meet(a: Segmented, b: Segmented): Segmented | undefined {
  const narrower = listContains(a, b) ? b : listContains(b, a) ? a : undefined;
  if (!narrower || !a.next || !b.next) return narrower;
  const next = meet(a.next, b.next);
  return next && { ...narrower, next };
}
