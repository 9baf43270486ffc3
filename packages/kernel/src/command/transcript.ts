import type { Decision, Permission } from "@ac4a/core";
import { explainFiring, type LeaseDesk, listPermissions, type Operation } from "@ac4a/core/internal";
import type { Rule } from "@ac4a/core/policy";
import { segmentsOf } from "../apps/address.ts";
import type { Report } from "../enforcer/enclosure.ts";
import { ATTEMPTS, FLAGS, type KernelEvent } from "../enforcer/layout.ts";
import { canLabel } from "../plan/labels.ts";
import { KINDS, USER_KINDS, type Vocabulary } from "../plan/vocabulary.ts";

/** Something that a command was refused, once or more often. */
export interface Refusal {
  /** A permission's text, or a few words for what no permission stands for. */
  readonly need: string;
  readonly granted: boolean;
  readonly rules: readonly string[];
  /** The id of the request that an `ask` rule left. */
  readonly request?: string | undefined;
}

interface Refused extends Operation {
  /** It was a shared mapping, whose writes no rule could follow. */
  readonly unfollowable: boolean;
  /** It was not granted, and a grant on its own path would not help. */
  readonly tooDeep: boolean;
  /** What came of asking. */
  asked?: Decision | undefined;
}

/** Beyond so many audit entries for one command, operations are only counted. */
const ENTRIES = 10_000;
const REFUSALS_PER_CAUSE = 100;

/** Turns a command's reports into audit entries, requests, and words for the model. */
export class Transcript {
  /** Operations that were reported, but have no entry. */
  lost = 0;
  readonly #desk: LeaseDesk;
  readonly #vocabulary: Vocabulary;
  readonly #recorded = new Set<string>();
  /** By the rules that stopped them, then by need. */
  readonly #refused = new Map<string, Map<string, Refused>>();
  readonly #asking: Promise<void>[] = [];
  #entries = 0;

  constructor(desk: LeaseDesk, vocabulary: Vocabulary) {
    this.#desk = desk;
    this.#vocabulary = vocabulary;
  }

  get refusals(): Refusal[] {
    return [...this.#refused.values()].flatMap((byNeed) =>
      [...byNeed].map(([need, { granted, stopped, asked }]) => {
        return { need, granted, rules: stopped.map(({ name }) => name), request: asked?.request?.id };
      }),
    );
  }

  /** A sentence or two for each cause. */
  get sentences(): string[] {
    return [...this.#refused.values()].map((byNeed) => {
      const operations = [...byNeed.values()];
      const { stopped, granted, unfollowable, tooDeep } = operations[0] as Refused;
      const causes = stopped.map((rule) => explainFiring({ rule, until: Infinity }, 0));
      if (!granted) causes.push("That is not granted.");
      if (tooDeep)
        causes.push("The path is too deep or too long for a grant of its own. Grant a folder above it.");
      if (unfollowable) causes.push("A file that a rule watches cannot be mapped into memory for writing.");
      if (!causes.length) causes.push("A confined command can never do that.");
      if (operations.some(({ asked }) => asked?.request))
        causes.push("A request is waiting for an operator. Run the command again once it is approved.");
      else if (operations.some(({ asked }) => asked?.allowed))
        causes.push("It would be allowed now, so run the command again.");
      return `Permission denied: ${listPermissions([...byNeed.keys()])}. ${causes.join(" ")}`;
    });
  }

  /** `asks` says whether `ask` rules leave requests. */
  async add(reports: readonly Report[], asks: boolean): Promise<void> {
    const operations: Operation[] = [];
    const fresh: Refused[] = [];
    for (const report of reports) {
      const operation = this.#operationOf(report);
      const { need, refused, granted, unfollowable, tooDeep, stopped, alerted } = operation;
      const cause = String([granted, unfollowable, tooDeep, ...stopped.map(({ name }) => name)]);
      const key = `${need} ${refused} ${cause} ${alerted.map(({ name }) => name)}`;
      // Each read of an open file is decided, but one entry says it all.
      if (report[0].flags & FLAGS.again && this.#recorded.has(key)) continue;
      if (this.#entries++ < ENTRIES) {
        operations.push(operation);
        this.#recorded.add(key);
      } else this.lost++;
      if (!refused) continue;
      const byNeed = this.#refused.get(cause) ?? new Map();
      if (byNeed.has(String(need)) || byNeed.size === REFUSALS_PER_CAUSE) continue;
      this.#refused.set(cause, byNeed.set(String(need), operation));
      fresh.push(operation);
    }
    if (operations.length) await this.#desk.record(operations);
    // `onAsk` may wait for a person, and revocations must not.
    for (const operation of asks ? fresh : []) {
      const asking = this.#desk.ask(operation).then((decision) => {
        operation.asked = decision;
      });
      asking.catch(() => {});
      this.#asking.push(asking);
    }
  }

  async answered(): Promise<void> {
    await Promise.all(this.#asking);
  }

  /** `missed` more operations never reached the host. */
  async close(missed: number): Promise<void> {
    this.lost += missed;
    if (this.lost) await this.#desk.record([], this.lost);
  }

  #operationOf([event, row]: Report): Refused {
    const rulesIn = (bits: number): Rule[] =>
      row?.moves.flatMap(({ table }, at) => ((bits >>> at) & 1 ? table.rule : [])) ?? [];
    return {
      need: this.#needOf(event),
      refused: Boolean(event.flags & FLAGS.refused),
      granted: row?.granted ?? true,
      unfollowable: !row && Boolean(event.flags & FLAGS.mapped),
      tooDeep: row?.granted === false && !canLabel(event.parts),
      stopped: rulesIn(event.stopped),
      alerted: rulesIn(event.alerted).filter(({ effect }) => effect === "alert"),
    };
  }

  #needOf({ kind: at, flags, number, address, parts }: KernelEvent): Permission | string {
    const [kind, vocabulary] = [KINDS[at], this.#vocabulary];
    if (!kind) return ATTEMPTS[number] as string;
    if (kind === "connect") return vocabulary.need(kind, segmentsOf({ bytes: address, bits: 128 }), number);
    if (USER_KINDS.includes(kind)) return vocabulary.userNeed(kind, number);
    return vocabulary.need(
      kind,
      flags & FLAGS.unplaced ? undefined : { parts, exact: !(flags & FLAGS.wholeTree) },
    );
  }
}
