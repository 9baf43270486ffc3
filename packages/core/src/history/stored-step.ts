import type { CallRecord } from "../journal/entry.ts";
import type { HistoryStep } from "../policy/monitor/step.ts";
import type { Catalog } from "../resources/parse.ts";
import { Permission } from "../resources/permission.ts";
import type { StoredStep } from "../state/rules.ts";

/** The step that an entry stands for, if any. It is not `whole` if its call is gone or a need no longer fits its app. */
export function readStep(
  catalog: Catalog,
  { entry, call }: StoredStep,
): { step: HistoryStep; whole: boolean } | undefined {
  switch (entry.kind) {
    case "event":
      return { step: { kind: "event", name: entry.name, needs: [], fields: entry.fields }, whole: true };
    case "done":
    case "failed": {
      const { step, whole } = readCall(catalog, entry.kind, call ?? { tool: entry.tool, needs: [] });
      return {
        step: { ...step, result: entry.result, call: entry.call },
        whole: whole && call !== undefined,
      };
    }
    case "recalled": {
      const { step, whole } = readCall(catalog, entry.kind, entry);
      return { step: { ...step, result: entry.result }, whole };
    }
    case "refusal":
      return readCall(catalog, "denied", entry);
    case "items":
      return entry.needs.length ? readCall(catalog, entry.kind, entry) : undefined;
    case "call":
      return readCall(catalog, entry.kind, entry);
    default:
      return undefined;
  }
}

/** Where needs continue the one before, as the pieces of a date range do. */
export function piecesOf(needs: readonly Permission[]): number[] | undefined {
  if (needs.length < 2) return undefined;
  const pieces: number[] = [];
  for (let at = 1; at < needs.length; at++) {
    const pieceOf = needs[at]?.pieceOf;
    if (pieceOf && pieceOf === needs[at - 1]?.pieceOf) pieces.push(at);
  }
  return pieces.length ? pieces : undefined;
}

export function readCall(catalog: Catalog, kind: HistoryStep["kind"], record: CallRecord) {
  const pieces = new Set(record.pieces);
  let pieceOf = {};
  const needs = record.needs.flatMap((text, at) => {
    if (!pieces.has(at)) pieceOf = {};
    return catalog.stored([text]).map(({ access, steps }) => new Permission(access, steps, pieceOf));
  });
  const step: HistoryStep = { kind, name: record.tool, needs, fields: record.fields };
  return { step, whole: needs.length === record.needs.length };
}
