import type { Guard } from "@ac4a/core";
import type { Viewer } from "../viewer.ts";
import type { Session } from "../wire.ts";

const SUGGESTED = { limit: 1_000 };

export async function sessionOf(
  guard: Guard,
  { id, roles = [], principals = [], groups = [] }: Viewer,
): Promise<Session> {
  const open = principals === "all";
  const listed = open ? await guard.principals(SUGGESTED) : principals;
  const kinds = await Promise.all(
    guard.groupKinds.map(async (kind) => ({
      kind,
      ids: open ? await guard.groups(kind, SUGGESTED) : groups.flatMap((group) => group[kind] ?? []),
    })),
  );
  return {
    viewer: id,
    roles,
    principals: listed,
    groups: kinds.filter(({ ids }) => open || ids.length),
    open,
    complete: open && listed.length < SUGGESTED.limit,
    modes: guard.modes,
    canPropose: guard.canPropose,
  };
}
