import type { MaybePromise } from "../json.ts";
import { createStep } from "./node.ts";
import { Permission } from "./permission.ts";

/**
 * A call's needs as rules should see them. A node may look at the world for that, as `filesApp` looks into a folder
 * for the names that rules are about. It awaits nothing unless one does.
 */
export function survey(needs: Permission[]): MaybePromise<Permission[]> {
  let surveyed: MaybePromise<Permission | Permission[]>[] | undefined;
  for (let at = 0; at < needs.length; at++) {
    const need = needs[at] as Permission;
    const { access, steps, pieceOf } = need;
    const last = steps.at(-1);
    const found = last?.items?.length === 1 && last.node.domain.survey?.(last.items[0], access.action);
    if (!found) continue;
    surveyed ??= [...needs];
    // As the pieces of one need, they draw one use of a grant and count once.
    surveyed[at] = found.then((items) =>
      items.map(
        (item) => new Permission(access, steps.with(-1, createStep(last.node, [item])), pieceOf ?? need),
      ),
    );
  }
  return surveyed ? Promise.all(surveyed).then((each) => each.flat()) : needs;
}
