import type { GrantIndex } from "../grants/grant-index.ts";
import type { MaybePromise } from "../json.ts";
import type { Actor } from "./attempt.ts";
import type { Place } from "./loop.ts";

/** What the guard's options say of a caller just now. */
export interface Rights {
  readonly place: Place;
  /** What the `grants` option gives. */
  readonly computed: GrantIndex | undefined;
  /** Each delegation, and the ceiling. */
  readonly bounds: readonly GrantIndex[];
}

/** It gives a promise only if one of the application's functions does. */
export function rightsOf({ engine, caller, bounds }: Actor): MaybePromise<Rights> {
  const place = engine.placeOf(caller);
  const finish = (computed: GrantIndex | undefined, ceiling: GrantIndex | undefined) => ({
    place,
    computed,
    bounds: ceiling ? [...bounds, ceiling] : bounds,
  });
  const withCeiling = (computed: GrantIndex | undefined) => {
    const ceiling = engine.ceiling?.(caller);
    return ceiling instanceof Promise
      ? ceiling.then((each) => finish(computed, each))
      : finish(computed, ceiling);
  };
  const computed = engine.grants?.(caller);
  return computed instanceof Promise ? computed.then(withCeiling) : withCeiling(computed);
}
