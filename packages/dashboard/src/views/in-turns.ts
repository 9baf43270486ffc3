/** Milliseconds. */
const TURN = 10;

/**
 * Visits items until `visit` returns true, and says whether it did. The dashboard may share a process with agents,
 * so long work stops now and then to let their calls through.
 */
export async function inTurns<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<boolean> {
  let end = performance.now() + TURN;
  for (const item of items) {
    if (visit(item) === true) return true;
    if (performance.now() < end) continue;
    await giveWay();
    end = performance.now() + TURN;
  }
  return false;
}

export function giveWay(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
