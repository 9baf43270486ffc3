import type { Transaction } from "../journal/transaction.ts";
import { shorten } from "../policy/monitor/fields.ts";
import type { Permission } from "../resources/permission.ts";
import { widest } from "../resources/template.ts";
import { Assessment } from "./assessment.ts";
import { type Actor, Call } from "./call.ts";
import { needsOfItems } from "./items.ts";
import { decodeItems, decodeResult } from "./result.ts";
import type { NeedSource } from "./signature.ts";

/** A tool's result in the messages that a client sent. */
export interface TranscriptCall {
  readonly callId: string;
  readonly tool: string;
  readonly args: unknown;
  readonly result: unknown;
  /** It is an error, so the tool may never have started. It then counts only if it holds items. */
  readonly failed?: boolean;
}

const CALLS = "calls";

/** Notes that the thread knows of a call, if its result could matter to a rule. */
export function markKnown(transaction: Transaction, { options, tool, needs, signature, actor }: Call): void {
  const { history } = actor.engine;
  if (options.callId === undefined || !history.remembers) return;
  const matters =
    signature?.each || history.rulebook.remembering.find({ kind: "recalled", name: tool, needs }).length;
  if (matters) transaction.thread.table(CALLS).set(keyOf(options.callId, tool), true);
  else actor.engine.harmless.set(nameOf(actor, options.callId, tool), true);
}

/** Counts results that this thread never admitted against its rules. They restrict, and never excuse. */
export async function recall(actor: Actor, transcript: readonly TranscriptCall[]): Promise<void> {
  const { engine, caller } = actor;
  if (!engine.history.remembers) return;
  const unsure = transcript.filter(
    (told) => counts(actor, told) && !engine.harmless.has(nameOf(actor, told.callId, told.tool)),
  );
  if (!unsure.length) return;
  const isNew = (transaction: Transaction, { callId, tool }: TranscriptCall) =>
    !transaction.thread.table(CALLS).get(keyOf(callId, tool));
  const unknown = await engine.read(caller.principal, caller.thread, (transaction) =>
    unsure.filter((each) => isNew(transaction, each)),
  );
  const found: { told: TranscriptCall; call: Call }[] = [];
  for (const told of unknown) found.push({ told, call: await reconstruct(actor, told) });
  if (found.length) {
    await engine.write(caller.principal, caller.thread, (transaction) => {
      for (const { told, call } of found.filter(({ told }) => isNew(transaction, told)))
        record(transaction, call, told);
    });
  }
}

function counts({ engine }: Actor, { tool, result, failed }: TranscriptCall): boolean {
  const signature = engine.tools.get(tool);
  if (!signature || !failed) return signature !== undefined;
  try {
    const items = signature.each && decodeItems(result, undefined);
    return Array.isArray(items) && items.length > 0;
  } catch {
    return false;
  }
}

/** What cannot be worked out any more is taken to have been everything that it could have been. */
async function reconstruct(actor: Actor, { tool, args, result }: TranscriptCall): Promise<Call> {
  const call = new Call(actor, tool, args, {});
  await call.prepare();
  const { needs, each, options } = call.signature ?? {};
  if (call.failure) call.needs = everything(actor, needs);
  if (!each) return call;
  let items: (Permission[] | undefined)[] = [undefined];
  try {
    const data = decodeItems(result, options?.result);
    if (Array.isArray(data)) items = await needsOfItems(call, data, each);
  } catch {
    // Its items stay unknown.
  }
  call.needs = [
    ...call.needs,
    ...(items.includes(undefined) ? everything(actor, each) : (items.flat() as Permission[])),
  ];
  return call;
}

function everything({ engine }: Actor, source: NeedSource | undefined): readonly Permission[] {
  return source?.templates?.map(widest) ?? (source ? engine.history.rulebook.restrictingSpecs() : []);
}

function record(transaction: Transaction, call: Call, { callId, result: told }: TranscriptCall): void {
  const { tool, needs, fields, signature } = call;
  const { history } = call.actor.engine;
  if (!history.rulebook.remembering.find({ kind: "recalled", name: tool, needs }).length)
    return void call.actor.engine.harmless.set(nameOf(call.actor, callId, tool), true);
  const result = history.rulebook.results.of(tool, () => decodeResult(told, signature?.options.result));
  const kept = new Assessment(transaction, call, { kind: "call", needs }).record();
  const seen = history.observe(transaction, { kind: "recalled", name: tool, needs, fields, result });
  history.record(transaction, seen, transaction.append({ kind: "recalled", ...kept, result }));
  transaction.thread.table(CALLS).set(keyOf(callId, tool), true);
}

function keyOf(callId: string, tool: string): string {
  return shorten(JSON.stringify([callId, tool]));
}

function nameOf({ caller }: Actor, callId: string, tool: string): string {
  return `${caller.principal}\0${caller.thread}\0${keyOf(callId, tool)}`;
}
