import type { Session } from "../../src/wire.ts";
import { goTo, type Place } from "../place.ts";
import { Picker } from "./picker.tsx";

/** Chooses a principal or a group, among those that the viewer manages. */
export function HolderPicker({
  session,
  place: { view, principal, kind },
}: {
  session: Session;
  place: Place;
}) {
  const { open, principals, groups } = session;
  const managed = [...(open || principals.length ? [{ kind: "", ids: principals }] : []), ...groups];
  // A link may lead to a kind that the viewer has none of, and there must be a way back.
  const isForeign = !managed.some((each) => each.kind === (kind ?? ""));
  const kinds = isForeign ? [{ kind: kind ?? "", ids: [] }, ...managed] : managed;
  const idsOf = (wanted = "") => kinds.find((each) => each.kind === wanted)?.ids ?? [];
  return (
    <>
      {kinds.length > 1 && (
        <label class="inline">
          <span>Kind</span>
          <select
            value={kind ?? ""}
            onChange={({ currentTarget: { value } }) =>
              goTo({ view, kind: value, principal: idsOf(value)[0] })
            }
          >
            {kinds.map((each) => (
              <option key={each.kind} value={each.kind}>
                {each.kind || "principal"}
              </option>
            ))}
          </select>
        </label>
      )}
      <Picker
        label={kind ? "Group" : "Principal"}
        value={principal}
        choices={idsOf(kind)}
        open={open}
        onPick={(picked) => goTo({ view, kind, principal: picked })}
      />
    </>
  );
}
