/** Calls a listener whose failure must not change a decision. */
export function tell<Args extends readonly unknown[]>(
  listener: ((...args: Args) => unknown) | undefined,
  ...args: Args
): void {
  (async () => listener?.(...args))().catch(() => {});
}
