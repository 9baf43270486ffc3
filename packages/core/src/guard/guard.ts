import { ConfigError, checkId, checkOptions, configure, SpecError, unknownName } from "../errors.ts";
import { type Instant, toEpoch } from "../grants/duration.ts";
import { type Grant, type GrantOptions, hasExpired, type Moment, readTerms } from "../grants/grant.ts";
import { readGrant } from "../grants/grant-index.ts";
import { type ProposedGrant, withoutLimits } from "../infer/proposal.ts";
import type { Vocabulary } from "../policy/language/compile.ts";
import type { Policy } from "../policy/rule.ts";
import { liftDenial } from "../requests/denials.ts";
import { endCovered, endExpired } from "../requests/ends.ts";
import type { Catalog } from "../resources/parse.ts";
import { grantable, type Permission, type Permissions } from "../resources/permission.ts";
import type { Loose, Signature, ThreadContext, ToolSignature } from "../signatures/signature.ts";
import { GRANTS, removeGrant, storeGrant } from "../state/grants.ts";
import { type Mode, settingsOf } from "../state/mode.ts";
import {
  type Answer,
  type Approver,
  type Denial,
  type DenialRow,
  denialsOf,
  type Ending,
  type PendingRequest,
  type RequestRow,
  readDenial,
  requestsOf,
} from "../state/requests.ts";
import { resetsOf } from "../state/rules.ts";
import { type AuditPage, type AuditQuery, readAudit } from "./audit.ts";
import { Engine } from "./engine.ts";
import { grantOnce } from "./grant-once.ts";
import type { GuardOptions } from "./options.ts";
import { Thread } from "./thread.ts";

/** The compiler cannot carry what `resolve` returns to its neighbours in a table. `signature()` can. */
type LookedUp<Options> = "resolve" extends keyof Options ? Loose : unknown;

/** Gives each signature's functions the type of its own `input`. */
export type Signatures<Inputs, Options> = {
  readonly [Name in keyof Inputs]: Signature<
    Inputs[Name],
    NoInfer<Name extends keyof Options ? LookedUp<Options[Name]> : unknown>
  >;
};

/** Only there to learn which options each signature has. */
type Outline<Options> = { readonly [Name in keyof Options]: { [Option in keyof Options[Name]]: unknown } };

/**
 * @example
 * const guard = createGuard({
 *   apps: [Wallet],
 *   store: sqliteStore("ac4a.db"),
 *   tools: { get_card: "read Wallet:Card($card)" },
 * });
 */
export function createGuard<Inputs, Options>(
  options: GuardOptions<Signatures<Inputs, Options>> & { readonly tools: Outline<Options> | object },
): Guard {
  return new Guard(new Engine(options as unknown as GuardOptions));
}

interface Cancellable {
  readonly signal?: AbortSignal;
}

const NO_CONTEXT: ThreadContext = Object.freeze({});

/** Grants, requests and history for all principals. Its methods are for trusted code. */
export class Guard {
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The apps, for parsing and for walking their trees. */
  get catalog(): Catalog {
    return this.#engine.catalog;
  }

  get signatures(): readonly ToolSignature[] {
    return this.#engine.tools.all;
  }

  get policy(): Policy {
    return this.#engine.history.rulebook.policy;
  }

  /** The apps and tools, for checking another policy against them. */
  get vocabulary(): Vocabulary {
    return this.#engine.vocabulary;
  }

  /** The modes that `setMode` accepts. The first is the configured one. */
  get modes(): readonly Mode[] {
    return this.#engine.modes;
  }

  /** The time by the guard's clock. */
  now(): number {
    return this.#engine.clock();
  }

  /** Both ids must come from the server, never from the client or the model. */
  thread(principal: string, id: string, options: { readonly context?: object } = {}): Thread {
    const engine = this.#engine;
    checkOptions("thread", options, ["context"]);
    const known = (what: string, given: string) =>
      checkId(what, engine.mode === "shadow" ? given || "unknown" : given);
    const context = (options.context ?? NO_CONTEXT) as ThreadContext;
    const caller = { principal: known("principal", principal), thread: known("thread id", id), context };
    return new Thread({ engine, caller, delegate: undefined, bounds: [] });
  }

  /** A list is stored whole or not at all, and each of its permissions gets the limits for itself. */
  grant(principal: string, permission: Permission | string, options?: GrantOptions): Promise<Grant>;
  grant(principal: string, permissions: readonly Permissions[], options?: GrantOptions): Promise<Grant[]>;
  async grant(
    principal: string,
    permissions: Permissions,
    options: GrantOptions = {},
  ): Promise<Grant | Grant[]> {
    const engine = this.#engine;
    const { journal, catalog, clock } = engine;
    const terms = readTerms(options, clock());
    const texts = catalog.list(grantable(permissions)).map(String);
    const grants = await journal.write(checkId("principal", principal), terms.thread ?? "", (transaction) => {
      const stored = grantOnce(transaction, texts, options, () =>
        texts.map((text) => storeGrant(transaction, catalog, text, terms)),
      );
      endExpired(engine, transaction);
      endCovered(engine, transaction, stored, terms.by);
      return stored;
    });
    return Array.isArray(permissions) ? grants : (grants[0] as Grant);
  }

  get canPropose(): boolean {
    return this.#engine.options.infer !== undefined;
  }

  /** What the `infer` option makes of a person's own words, with the limits that they name. Nothing is stored. */
  async proposeGrants(principal: string, words: string, options: Cancellable = {}): Promise<ProposedGrant[]> {
    checkOptions("propose", options, ["signal"]);
    const caller = { principal: checkId("principal", principal), thread: "", context: NO_CONTEXT };
    return this.#engine.propose([words], caller, options.signal);
  }

  /** As `proposeGrants`, but only what the person did not limit, so that it can be granted as it is. */
  async propose(principal: string, words: string, options?: Cancellable): Promise<Permission[]> {
    return withoutLimits(await this.proposeGrants(principal, words, options));
  }

  /** The stored grants that are neither used up nor expired, oldest first. */
  async grants(principal: string): Promise<Grant[]> {
    const moment = await this.#moment(principal);
    return (await this.#rows<Grant>(GRANTS, principal))
      .filter((grant) => !hasExpired(grant.grantedAt, grant.expiresAt, moment))
      .sort((a, b) => a.grantedAt - b.grantedAt)
      .map((grant) => {
        const read = readGrant(this.catalog, grant);
        return read instanceof SpecError ? { ...grant, stale: read.message } : grant;
      });
  }

  /** Binds the next call on every server. False if there was no such grant. */
  async revoke(principal: string, id: string, options: { readonly by?: string } = {}): Promise<boolean> {
    const [grant] = await this.#rows<Grant>(
      GRANTS,
      checkId("principal", principal),
      checkId("grant's id", id),
    );
    const by = byOf(options);
    if (!grant) return false;
    return this.#engine.journal.write(principal, grant.thread ?? "", (transaction) =>
      removeGrant(transaction, id, by),
    );
  }

  /** The requests that wait for an answer, oldest first. */
  async requests(principal: string): Promise<PendingRequest[]> {
    return this.#pending(await this.#moment(principal), principal);
  }

  /** As `requests`, for all principals. */
  allRequests(): Promise<PendingRequest[]> {
    const clock = this.now();
    return this.#pending({ clock, time: clock });
  }

  /** An operator's answer. Throws `AnswerError`, and changes nothing, if it cannot be accepted. */
  async answer(
    principal: string,
    id: string,
    answer: Answer,
    options: { readonly by?: Approver } = {},
  ): Promise<void> {
    checkOptions("answer", options, ["by"]);
    const [row] = await this.#rows<RequestRow>(
      requestsOf.table,
      checkId("principal", principal),
      checkId("request's id", id),
    );
    await this.#engine.operators.answer({ principal, thread: row?.thread ?? "", id }, answer, options.by);
  }

  /** Resolves when a request ends, on whichever server, and at once if it has. */
  async waitFor(principal: string, id: string, options: Cancellable = {}): Promise<Ending> {
    checkOptions("waitFor", options, ["signal"]);
    return this.#engine.waiters.waitFor(
      checkId("principal", principal),
      checkId("request's id", id),
      options.signal,
    );
  }

  /** The noes of operators that keep questions from being put again, oldest first. */
  async denials(principal: string): Promise<Denial[]> {
    const query = { table: denialsOf.table, principal: checkId("principal", principal) };
    return (await this.#engine.journal.query((store) => store.rows(query)))
      .map(({ thread, key, value }) => readDenial(thread, key, value as DenialRow | true))
      .filter(({ kind }) => kind === "operator")
      .map(({ digest: _, turn: __, question: ___, ...denial }) => denial)
      .sort((a, b) => (a.deniedAt ?? 0) - (b.deniedAt ?? 0));
  }

  /** Takes an operator's no back, so that the question can be put again. False if there was no such denial. */
  async lift(principal: string, id: string, options: { readonly by?: string } = {}): Promise<boolean> {
    const by = byOf(options);
    const denial = (await this.denials(principal)).find((each) => each.id === id);
    if (!denial) return false;
    return this.#engine.journal.write(principal, denial.thread, (transaction) =>
      liftDenial(transaction, id, by),
    );
  }

  async mode(principal: string): Promise<Mode> {
    const engine = this.#engine;
    return engine.journal.read(checkId("principal", principal), "", (transaction) =>
      engine.modeOf(transaction),
    );
  }

  async setMode(principal: string, mode: Mode, options: { readonly by?: string } = {}): Promise<void> {
    if (!this.modes.includes(mode)) throw new ConfigError(unknownName("mode", String(mode), this.modes));
    await this.#engine.journal.write(checkId("principal", principal), "", (transaction) => {
      settingsOf(transaction).set("mode", mode);
      transaction.append({ kind: "mode", mode, by: byOf(options) });
      endExpired(this.#engine, transaction);
      endCovered(this.#engine, transaction, [], options.by);
    });
  }

  /** Makes a rule forget a principal's history so far, in every thread. That also ends any doubt that it is in. */
  async resetRule(principal: string, rule: string, options: { readonly by?: string } = {}): Promise<void> {
    const { history, journal } = this.#engine;
    const monitor = history.rulebook.monitors.find((each) => each.rule.name === rule);
    if (!monitor)
      throw new ConfigError(
        unknownName(
          "rule",
          String(rule),
          this.policy.rules.map(({ name }) => name),
        ),
      );
    await journal.write(checkId("principal", principal), "", (transaction) => {
      const { position } = transaction.append({ kind: "reset", rule, by: byOf(options) });
      resetsOf(transaction).set(monitor.hash, position);
    });
  }

  /** One page of a principal's journal. */
  async audit(principal: string, query: AuditQuery = {}): Promise<AuditPage> {
    return readAudit(this.#engine.journal, checkId("principal", principal), query);
  }

  /** One page of the principals that have a journal. Pass the last as `after` for the next. */
  principals({
    after,
    limit = 100,
  }: {
    readonly after?: string;
    readonly limit?: number;
  } = {}): Promise<string[]> {
    return this.#engine.journal.query((store) => store.principals({ after, limit }));
  }

  /** Removes old audit entries, of one principal or of all, and counts them. No verdict changes. */
  async prune(options: { readonly before: Instant; readonly principal?: string }): Promise<number> {
    checkOptions("prune", options, ["before", "principal"]);
    const before = configure("prune: before", () => toEpoch(options.before));
    const principal = "principal" in options ? checkId("principal", options.principal) : undefined;
    await this.#expireRequests(principal);
    await this.#engine.journal.flush();
    return this.#engine.journal.query((store) => store.prune(before, principal), true);
  }

  /** Removes all of a principal's grants, requests, history and audit entries. */
  async erase(principal: string): Promise<void> {
    checkId("principal", principal);
    await this.#engine.journal.flush();
    await this.#engine.journal.query((store) => store.erase(principal), true);
  }

  /** Finishes the writes under way and closes the store. */
  close(): Promise<void> {
    const closed = this.#engine.journal.close();
    this.#engine.waiters.wake();
    return closed;
  }

  /** A principal who never comes back would otherwise keep the arguments of its last requests for good. */
  async #expireRequests(principal: string | undefined): Promise<void> {
    const engine = this.#engine;
    const rows = await engine.journal.query(
      (store) => store.rows({ table: requestsOf.table, principal }),
      true,
    );
    const due = rows.filter(({ value }) => (value as RequestRow).expiresAt <= this.now());
    for (const owner of new Set(due.map((row) => row.principal)))
      await engine.journal.write(owner, "", (transaction) => endExpired(engine, transaction));
  }

  async #pending(moment: Moment, principal?: string): Promise<PendingRequest[]> {
    return (await this.#rows<RequestRow>(requestsOf.table, principal))
      .flatMap((row) => (!hasExpired(row.since, row.expiresAt, moment) && row.pending?.request) || [])
      .sort((a, b) => a.createdAt - b.createdAt);
  }

  async #rows<Value>(table: string, principal?: string, key?: string): Promise<Value[]> {
    const rows = await this.#engine.journal.query((store) => store.rows({ table, principal, key }));
    return rows.map((row) => row.value as Value);
  }

  #moment(principal: string): Promise<Moment> {
    return this.#engine.journal.read(checkId("principal", principal), "", ({ clock, time }) => ({
      clock,
      time,
    }));
  }
}

function byOf(options: { readonly by?: string }): string | undefined {
  checkOptions("options", options, ["by"]);
  return options.by === undefined ? undefined : checkId("operator's id", options.by);
}
