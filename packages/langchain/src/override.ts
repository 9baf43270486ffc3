/** A view of `target` with some members replaced. Unlike `Object.create`, it leaves getters their private fields. */
export function override<T extends object>(target: T, members: Record<PropertyKey, unknown>): T {
  return new Proxy(target, {
    get: (_, key) => (Object.hasOwn(members, key) ? members[key] : target[key as keyof T]),
  });
}
