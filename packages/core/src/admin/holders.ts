import type { Holder } from "../state/groups.ts";

/** Operators name a holder by its id and, for a group, its kind. */
export function holderFrom(id: string, kind: string | undefined): Holder {
  return kind === undefined ? id : { [kind]: id };
}

export function partsOf(holder: Holder): { readonly id: string; readonly kind?: string } {
  if (typeof holder === "string") return { id: holder };
  const [[kind, id = ""] = []] = Object.entries(holder);
  return { id, kind };
}

/** As in "ann" and "org acme". */
export function printHolder(holder: Holder): string {
  const { id, kind } = partsOf(holder);
  return kind ? `${kind} ${id}` : id;
}
