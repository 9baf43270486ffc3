/** Settles as `work` does, or with `undefined` once the time is up. A page can leave a script waiting for ever. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<{ value: T } | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), milliseconds);
    work.then((value) => resolve({ value }), reject).finally(() => clearTimeout(timer));
  });
}
