import { AsyncLocalStorage } from "node:async_hooks";

/** The SDK tells a run nothing of the tool that started it. */
const inside = new AsyncLocalStorage<true>();

/** Whether the running code was started by a guarded tool. */
export function isInsideTool(): boolean {
  return inside.getStore() === true;
}

export function insideTool<T>(work: () => T): T {
  return inside.run(true, work);
}

/** A generator's code runs in the context of whoever asks for its next part. */
export function partsInsideTool<T>(parts: AsyncIterable<T>): AsyncIterable<T> {
  const iterator = parts[Symbol.asyncIterator]();
  const next = () => insideTool(() => iterator.next());
  return { [Symbol.asyncIterator]: () => ({ next, return: iterator.return?.bind(iterator) }) };
}
