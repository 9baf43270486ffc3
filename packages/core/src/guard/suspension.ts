import type { Draw } from "../grants/draw.ts";
import { draw } from "../grants/draw.ts";
import { type Grant, hasExpired } from "../grants/grant.ts";
import { hold } from "../grants/grant-book.ts";
import type { CallEntry } from "../journal/entry.ts";
import type { Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import { outside } from "./assessment.ts";
import type { Call } from "./call.ts";
import { purseOf, revokedOf } from "./holdings.ts";
import type { Approval } from "./request.ts";

/** What let a call in, beyond the grants that are never used up. */
export interface Payment {
  readonly draw: Draw;
  readonly approval: Approval | undefined;
}

/** An admitted call whose tool the framework has paused, and will run again from its top. */
interface Suspension {
  readonly entry: CallEntry;
  readonly shown: string;
  /** What "once" lent it. */
  readonly paid: readonly string[];
  /** The grants that it took uses of. */
  readonly counted?: readonly Grant[];
  /** The `ask` rules that a person approved. */
  readonly approved?: readonly string[];
  /** The rules that its own step made fire, each with what it remembered then. */
  readonly own?: Readonly<Record<string, string>>;
}

function suspensionsOf(transaction: Transaction): Table<Suspension> {
  return transaction.thread.table("suspensions");
}

export function suspend(
  transaction: Transaction,
  call: Call,
  entry: CallEntry,
  payment: Payment | undefined,
): void {
  const key = call.pauseKey;
  if (key === undefined) return;
  const own = retest(transaction, call, entry).filter(({ isOwn }) => isOwn);
  suspensionsOf(transaction).set(key, {
    entry,
    shown: call.shown,
    paid: payment?.approval?.covers ?? [],
    counted: [...(payment?.draw.drawn ?? [])].flatMap(([{ grant }, uses]) => (uses && grant) || []),
    approved: payment?.approval?.rules ?? [],
    own: Object.fromEntries(own.map(({ rule, memory }) => [rule.name, memory])),
  });
  transaction.append({ kind: "paused", tool: call.tool, step: entry.position });
}

/**
 * Hands the admission back, once. It is one call in the history and has drawn its uses. If a grant has gone or a rule
 * has come to apply meanwhile, that call has failed, and the tool's next run is a new one.
 */
export function takeOver(
  transaction: Transaction,
  call: Call,
): { entry: CallEntry; paid: Payment } | undefined {
  if (call.options.pause === undefined) return undefined;
  const suspensions = suspensionsOf(transaction);
  const key = suspensions.size ? call.pauseKey : undefined;
  const suspension = key === undefined ? undefined : suspensions.get(key);
  if (key === undefined || !suspension) return undefined;
  suspensions.set(key, undefined);
  const { entry, paid: covers, counted = [], approved = [], own = {} } = suspension;
  const { engine, bounds } = call.actor;
  const live = counted.filter(
    ({ id, grantedAt, expiresAt }) =>
      revokedOf(transaction).get(id) === undefined && !hasExpired(grantedAt, expiresAt, transaction),
  );
  const lent = hold(
    [...covers, ...live.map(({ permission }) => permission)].map((text) =>
      engine.catalog.parse(text, "stored"),
    ),
  );
  const { missing } = draw(call.needs, {
    free: [lent, ...purseOf(transaction, call.computed).free],
    counted: [],
  });
  const mayGoOn =
    !call.failure &&
    suspension.shown === call.shown &&
    !missing.length &&
    bounds.every((bound) => !outside(bound, call.needs).length) &&
    retest(transaction, call, entry).every(
      ({ rule, memory }) =>
        own[rule.name] === memory || (rule.effect === "ask" && approved.includes(rule.name)),
    );
  if (!mayGoOn) return void engine.history.fail(transaction, entry);
  transaction.append({ kind: "resumed", tool: call.tool, step: entry.position });
  const drawn = new Map(
    live.map((grant) => [{ permission: engine.catalog.parse(grant.permission, "stored"), grant }, 1]),
  );
  return { entry, paid: { draw: { missing, drawn }, approval: { covers, rules: approved, roles: [] } } };
}

function retest(transaction: Transaction, { actor, tool, needs, fields }: Call, { position }: CallEntry) {
  return actor.engine.history.retest(transaction, { kind: "call", name: tool, needs, fields }, position);
}
