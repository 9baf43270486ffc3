import { ConfigError, checkOptions, configure, unknownName } from "../errors.ts";
import { ComputedLists } from "../grants/computed.ts";
import { toMilliseconds } from "../grants/duration.ts";
import type { Holdings } from "../grants/grant-book.ts";
import { Journal } from "../journal/journal.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { MaybePromise } from "../json.ts";
import { Catalog } from "../resources/parse.ts";
import { type Caller, type GuardOptions, MODES, type Mode } from "./options.ts";
import { byName, checkFunction, spellOut, Tool } from "./signature.ts";
import { ToolTable } from "./tool-table.ts";

const OPTIONS = [
  ...["apps", "store", "tools", "grants", "askable", "mode", "modes", "infer"],
  ...["onAsk", "onDecision", "requestsExpireIn", "storeTimeout", "clock"],
];

export const SETTINGS = "settings";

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
  readonly #fixedGrants: Holdings | undefined;

  constructor(options: GuardOptions) {
    checkOptions("createGuard", options, OPTIONS);
    const { apps, store, tools, grants, askable, mode = "ask", infer, clock = () => Date.now() } = options;
    if (typeof store?.commit !== "function") {
      throw new ConfigError("store: expected memoryStore(), sqliteStore(path) or postgresStore(pool).");
    }
    for (const name of ["infer", "onAsk", "onDecision", "clock"] as const)
      checkFunction("createGuard", options, name);
    this.options = options;
    const usesNames = Object.values(tools ?? {}).some((signature) => spellOut(signature)?.needs === byName);
    this.catalog = new Catalog(usesNames && Array.isArray(apps) ? [...apps, Tool] : apps);
    this.tools = new ToolTable(this.catalog, tools);
    this.lists = new ComputedLists(this.catalog);
    if (grants && typeof grants !== "function")
      this.#fixedGrants = configure("grants", () => this.lists.index(grants));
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

  /** A mode that the configuration no longer offers does not apply. */
  modeOf(transaction: Transaction): Mode {
    const chosen = transaction.principal.table<Mode>(SETTINGS).get("mode");
    return chosen && this.modes.includes(chosen) ? chosen : this.mode;
  }

  computedGrants(caller: Caller): MaybePromise<Holdings | undefined> {
    const { grants } = this.options;
    if (typeof grants !== "function") return this.#fixedGrants;
    const listed = grants(caller);
    return listed instanceof Promise
      ? listed.then((each) => this.lists.index(each))
      : this.lists.index(listed);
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
