import QuickLRU from "quick-lru";
import { ConfigError, checkOptions, configure, StoreError, unknownName } from "../errors.ts";
import { ComputedLists } from "../grants/computed.ts";
import { toMilliseconds } from "../grants/duration.ts";
import type { Holdings } from "../grants/grant-book.ts";
import type { Entry } from "../journal/entry.ts";
import { Journal } from "../journal/journal.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { MaybePromise } from "../json.ts";
import { checkPolicy, PolicyError, printDiagnostic, type Vocabulary } from "../policy/language/compile.ts";
import { Rulebook } from "../policy/monitor/rulebook.ts";
import { Catalog } from "../resources/parse.ts";
import { grantable, type Permission } from "../resources/permission.ts";
import { History } from "./history.ts";
import { type Caller, type GuardOptions, MODES, type Mode } from "./options.ts";
import { replay } from "./replay.ts";
import { RulesBehind } from "./rule-scope.ts";
import { byName, checkFunction, spellOut, Tool } from "./signature.ts";
import { ToolTable } from "./tool-table.ts";

const OPTIONS = [
  ...["apps", "store", "tools", "policy", "grants", "askable", "mode", "modes", "infer"],
  ...["onAsk", "onDecision", "onAlert", "requestsExpireIn", "storeTimeout", "clock"],
];

export const SETTINGS = "settings";

/** Only servers with other policies that outrun this one again and again could use these up. */
const REPLAY_ATTEMPTS = 20;

type Work<T> = (transaction: Transaction) => T;

/** A guard's options, checked and compiled. A mistake in them fails here, at start-up. */
export class Engine {
  readonly options: GuardOptions;
  readonly catalog: Catalog;
  readonly tools: ToolTable;
  readonly journal: Journal;
  readonly lists: ComputedLists;
  readonly mode: Mode;
  readonly modes: readonly Mode[];
  readonly requestLifetime: number;
  readonly clock: () => number;
  readonly history: History;
  /** Calls that no rule remembers. That holds whatever the store says, so their results need no second look. */
  readonly harmless = new QuickLRU<string, true>({ maxSize: 50_000 });
  readonly #fixedGrants: Holdings | undefined;
  readonly #replays = new Map<string, Promise<void>>();

  constructor(options: GuardOptions) {
    checkOptions("createGuard", options, OPTIONS);
    const { apps, store, tools, grants, askable, mode = "ask", infer, clock = () => Date.now() } = options;
    if (typeof store?.commit !== "function") {
      throw new ConfigError("store: expected memoryStore(), sqliteStore(path) or postgresStore(pool).");
    }
    for (const name of ["infer", "onAsk", "onDecision", "onAlert", "clock"] as const)
      checkFunction("createGuard", options, name);
    this.options = options;
    const usesNames = Object.values(tools ?? {}).some((signature) => spellOut(signature)?.needs === byName);
    this.catalog = new Catalog(usesNames && Array.isArray(apps) ? [...apps, Tool] : apps);
    this.tools = new ToolTable(this.catalog, tools);
    const { policy, diagnostics } = checkPolicy(options.policy ?? "", this.vocabulary);
    if (!policy) throw new PolicyError(diagnostics);
    // The other warnings are about rules that cannot fire as written, which must not pass in silence.
    for (const each of diagnostics) if (each.code !== "unused-variable") console.warn(printDiagnostic(each));
    this.history = new History(new Rulebook(policy), this.catalog);
    for (const { name, options } of this.tools.all) {
      const isRead =
        options.each || this.history.rulebook.results.isRead((tool) => this.tools.get(tool)?.name === name);
      if (options.result && !isRead)
        console.warn(
          `tools.${name}.result has no effect: it only decodes a result for each or for a rule, and neither reads this one.`,
        );
    }
    this.lists = new ComputedLists(this.catalog);
    if (grants && typeof grants !== "function")
      this.#fixedGrants = configure("grants", () => this.lists.index(grants));
    if (typeof askable === "boolean" || (askable !== "all" && /^\s*all\s*$/i.test(String(askable))))
      throw new ConfigError('askable: expected "all", a list of permissions, or a function.');
    if (askable !== "all" && typeof askable !== "function")
      configure("askable", () => this.lists.index(askable));

    this.mode = mode;
    this.modes = [
      ...new Set<Mode>([mode, ...(options.modes ?? ["ask", "skip", ...(infer ? (["infer"] as const) : [])])]),
    ];
    for (const each of this.modes) {
      if (!MODES.includes(each)) throw new ConfigError(`mode: ${unknownName("mode", String(each), MODES)}`);
      if (each === "infer" && !infer) throw new ConfigError("mode: infer needs the infer option.");
    }

    this.clock = () => checkTime(clock());
    this.clock();
    this.requestLifetime = configure("requestsExpireIn", () =>
      toMilliseconds(options.requestsExpireIn ?? "7d"),
    );
    const timeout = configure("storeTimeout", () => toMilliseconds(options.storeTimeout ?? "5s"));
    this.journal = new Journal(store, this.catalog, this.clock, timeout);
  }

  get vocabulary(): Vocabulary {
    const { catalog, tools } = this;
    return { catalog, toolNames: tools.all.map(({ name }) => name), tool: (name) => tools.get(name) };
  }

  /** As the journal's `write`, for work that tests or records steps. */
  write<T>(principal: string, thread: string, work: Work<T>): Promise<T> {
    const { onAlert } = this.options;
    if (!onAlert) return this.#run("write", principal, thread, work);
    let written: Entry[] = [];
    return this.#run("write", principal, thread, (transaction) => {
      const { position } = transaction;
      const result = work(transaction);
      written = transaction.entriesAfter(position);
      return result;
    }).then((result) => {
      for (const entry of written) {
        if (entry.kind !== "alert") continue;
        const { rule, name, step, time } = entry;
        const { description } = this.history.rulebook.policy.rules.find((each) => each.name === rule) ?? {};
        tell(onAlert, { rule, description, principal, thread, name, step, time });
      }
      return result;
    });
  }

  read<T>(principal: string, thread: string, work: Work<T>): Promise<T> {
    return this.#run("read", principal, thread, work);
  }

  #run<T>(how: "read" | "write", principal: string, thread: string, work: Work<T>, attempt = 1): Promise<T> {
    if (!this.history.remembers) return this.journal[how](principal, thread, work);
    const holder = how === "write" && this.history.leases.holders.size > 0;
    const result = holder
      ? this.history.leases.write(this.journal, principal, thread, work)
      : this.journal[how](principal, thread, work);
    return result.catch(async (error) => {
      if (!(error instanceof RulesBehind)) throw error;
      if (attempt === REPLAY_ATTEMPTS) throw new StoreError("The rules could not catch up with the journal.");
      const key = JSON.stringify([principal, error.rules.kind === "thread" && thread]);
      const replayed =
        this.#replays.get(key) ??
        replay(this.journal, error.rules, principal, thread).finally(() => this.#replays.delete(key));
      this.#replays.set(key, replayed);
      await replayed;
      return this.#run(how, principal, thread, work, attempt + 1);
    });
  }

  /** A mode that the configuration no longer offers does not apply. */
  modeOf(transaction: Transaction): Mode {
    const chosen = transaction.principal.table<Mode>(SETTINGS).get("mode");
    return chosen && this.modes.includes(chosen) ? chosen : this.mode;
  }

  /** The mode of every principal, if `setMode` has no other to choose. Any other mode is known only from the store. */
  get onlyMode(): Mode | undefined {
    return this.modes.length === 1 ? this.mode : undefined;
  }

  computedGrants(caller: Caller): MaybePromise<Holdings | undefined> {
    const { grants } = this.options;
    if (typeof grants !== "function") return this.#fixedGrants;
    const listed = grants(caller);
    return listed instanceof Promise
      ? listed.then((each) => this.lists.index(each))
      : this.lists.index(listed);
  }

  async propose(words: readonly string[], caller: Caller): Promise<Permission[]> {
    const { catalog, options } = this;
    if (!options.infer) throw new ConfigError("Proposals from plain words need the infer option.");
    return words.length
      ? catalog.list(grantable(await options.infer({ words, catalog, now: this.clock(), caller })))
      : [];
  }

  askable(caller: Caller): Holdings | "all" {
    const { askable } = this.options;
    const listed = typeof askable === "function" ? askable(caller) : askable;
    return listed === "all" ? "all" : this.lists.index(listed);
  }
}

function checkTime(time: number): number {
  if (Number.isFinite(time)) return Math.floor(time);
  throw new ConfigError("clock: expected a function that returns epoch milliseconds.");
}

/** Calls a listener whose failure must not change a decision. */
export function tell<Args extends unknown[]>(listener: (...args: Args) => unknown, ...args: Args): void {
  (async () => listener(...args))().catch(() => {});
}
