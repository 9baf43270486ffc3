// The page compiles this file too, so it imports nothing.

type Day = readonly [year: number, month: number, day: number];

const span = (from: number, to: number) => (from === to ? `${from}` : `${from}..${to}`);

/** The fewest paths in a calendar's tree that hold exactly the days from one ISO date to another, both included. */
export function pathsOfDays(from: string, to: string): string[] {
  const [first, last] = [from, to].map((date) => date.split("-").map(Number) as unknown as Day) as [Day, Day];
  return cover([], first, last);
}

/** An absent end lies at the edge of what is `above`. */
function cover(above: readonly number[], first: readonly number[] | undefined, last: typeof first): string[] {
  const depth = above.length;
  const highest = (path: readonly number[]) =>
    path.length === 1
      ? 12
      : new Date(Date.UTC(2000 + ((path[0] as number) % 400), path[1] as number, 0)).getUTCDate();
  const [low, high] = [first?.[depth] ?? 1, last?.[depth] ?? highest(above)];
  if (low > high) return [];
  const startsWithin = first?.slice(depth + 1).some((part) => part !== 1);
  const endsWithin = last?.some((part, at) => at > depth && part !== highest(last.slice(0, at)));
  if (low === high && (startsWithin || endsWithin)) return cover([...above, low], first, last);
  const [wholeFrom, wholeTo] = [startsWithin ? low + 1 : low, endsWithin ? high - 1 : high];
  const whole = [...above, span(wholeFrom, wholeTo)].map(
    (value, at) => `${["Year", "Month", "Day"][at]}(${value})`,
  );
  return [
    ...(startsWithin ? cover([...above, low], first, undefined) : []),
    ...(wholeFrom <= wholeTo ? [whole.join("::")] : []),
    ...(endsWithin ? cover([...above, high], undefined, last) : []),
  ];
}
