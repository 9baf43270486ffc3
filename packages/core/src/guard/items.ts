import type { Transaction } from "../journal/transaction.ts";
import type { Permission } from "../resources/permission.ts";
import { Assessment } from "./assessment.ts";
import type { Call } from "./call.ts";
import { spend } from "./holdings.ts";
import type { NeedSource } from "./signature.ts";

/** Whether one item of a result or a page may be shown. */
export interface ItemVerdict {
  readonly allowed: boolean;
  readonly missing: readonly Permission[];
  readonly rules: readonly string[];
}

const UNKNOWN: ItemVerdict = { allowed: false, missing: [], rules: [] };

/** Admits items one by one, and records those that may be shown before anyone sees them. */
export async function admitItems(
  call: Call,
  items: readonly unknown[],
  source: NeedSource,
): Promise<ItemVerdict[]> {
  const { engine, caller } = call.actor;
  const needs: (Permission[] | undefined)[] = [];
  for (const item of items) {
    try {
      const found = source.of(item, caller.context);
      needs.push(found instanceof Promise ? await found : found);
    } catch {
      needs.push(undefined);
    }
  }
  if (!needs.length) return [];
  return engine.journal.write(caller.principal, caller.thread, (transaction) =>
    record(transaction, call, needs),
  );
}

function record(
  transaction: Transaction,
  call: Call,
  needsOfItems: readonly (Permission[] | undefined)[],
): ItemVerdict[] {
  const shadow = call.actor.engine.modeOf(transaction) === "shadow";
  const shown: string[] = [];
  const [grants, missing, rules] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const verdicts = needsOfItems.map((needs) => {
    if (!needs) return { ...UNKNOWN, allowed: shadow };
    const assessment = Assessment.make(transaction, call, needs);
    const { code } = assessment;
    if (code && shadow) {
      const objection = assessment.objection(code);
      for (const text of objection.missing) missing.add(text);
      for (const rule of objection.rules) rules.add(rule);
    }
    if (!code || shadow) shown.push(...assessment.record().needs);
    if (!code) for (const id of spend(transaction, assessment.draw)) grants.add(id);
    return { allowed: !code || shadow, missing: assessment.missing, rules: assessment.rules };
  });
  const withheld = verdicts.filter((verdict) => !verdict.allowed).length;
  const { tool, actor } = call;
  const body = {
    kind: "items",
    tool,
    needs: shown,
    delegate: actor.delegate,
    grants: [...grants],
    withheld,
  } as const;
  transaction.append(
    missing.size || rules.size
      ? { ...body, verdict: "shadowed", missing: [...missing], rules: [...rules] }
      : { ...body, verdict: "allowed" },
  );
  return verdicts;
}
