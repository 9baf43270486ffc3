import { ConfigError, checkId, GROUP_MARK, unknownName } from "../errors.ts";

/** One group, under the name of its kind: `{ org: "acme" }`. */
export type Group = { readonly [kind: string]: string };

/** Whoever can hold grants: a principal's id, or a group. */
export type Holder = string | Group;

/** The groups of one caller: an id for each kind that it has one of. */
export type Membership = Readonly<Record<string, string>>;

/** A group has a journal of its own, under an id that no principal can have. */
export function ownerOfGroup(kind: string, id: string): string {
  return `${GROUP_MARK}${kind}:${id}`;
}

export function ownerOf(holder: Holder, kinds: readonly string[]): string {
  if (typeof holder !== "object" || !holder) return checkId("principal", holder);
  const [[kind = "", id] = [], ...more] = Object.entries(holder);
  if (more.length) throw new ConfigError('A group has one kind, as in { org: "acme" }.');
  if (!kinds.includes(kind)) throw new ConfigError(unknownName("kind of group", kind, kinds));
  return ownerOfGroup(kind, checkId(`id of the ${kind}`, id));
}

export function holderOf(owner: string): Holder {
  if (!owner.startsWith(GROUP_MARK)) return owner;
  const colon = owner.indexOf(":");
  return { [owner.slice(1, colon)]: owner.slice(colon + 1) };
}
