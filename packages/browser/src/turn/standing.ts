import type { Permission, Thread } from "@ac4a/core";

/**
 * For what goes on after it was admitted, such as a socket. The function that this gives says whether a grant has
 * since been lost, or another rule has begun to fire. The admission itself may have taken a last use, which is no loss.
 */
export async function watchStanding(
  thread: Thread,
  needs: readonly Permission[],
): Promise<() => Promise<boolean>> {
  if (!needs.length) return async () => true;
  async function obstacles(): Promise<string[]> {
    const [verdict] = await thread.checkItems("page", [needs], (item) => item as Permission[]);
    return !verdict || verdict.allowed ? [] : [...verdict.missing.map(String), ...verdict.rules];
  }
  const atFirst = await obstacles();
  return () =>
    obstacles().then(
      (now) => now.every((each) => atFirst.includes(each)),
      () => false,
    );
}
