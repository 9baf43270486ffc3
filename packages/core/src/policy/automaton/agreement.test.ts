import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NeedMatcher } from "../monitor/match-needs.ts";
import { StepObservation } from "../monitor/observation.ts";
import { RuleMonitor } from "../monitor/rulebook.ts";
import type { HistoryStep } from "../monitor/step.ts";
import { randomBelow, seeds } from "../test/policy-text.ts";
import { vocabulary } from "../test/vocabulary.ts";
import type { FiniteAnalysis } from "./analyse.ts";
import { analysed, randomRule, ruleOf } from "./test/finite-rules.ts";
import { transitionsOf } from "./transitions.ts";

const NEEDS = [
  ...["?", "a", "b", "c", "a|c", "a)::Pin(1", "?)::Pin(?"].map((value) => `read Vault:Item(${value})`),
  ...["?", "a", "b", "a|b"].map((value) => `write Site:Host(${value})`),
].map((text) => vocabulary.catalog.parse(text));

/** One step, or a call with its outcome, so that none is left in doubt. */
function randomSteps(below: (bound: number) => number, position: number): HistoryStep[] {
  const pick = <T>(from: readonly T[]) => from[below(from.length)] as T;
  const kind = pick(["call", "call", "call", "items", "denied", "event"] as const);
  const fields = { to: pick(["a", "b", null]), amount: pick(["1", "2", null]), branch: pick(["a", "b"]) };
  if (kind === "event") return [{ kind, name: pick(["paused", "reviewed"]), needs: [], fields }];
  const needs = Array.from({ length: pick([0, 1, 1, 2, 6]) }, () => pick(NEEDS));
  const step = { kind, name: pick(["push", "pay", "read_doc"]), needs, fields };
  return kind === "call"
    ? [step, { ...step, kind: pick(["done", "failed"] as const), call: position }]
    : [step];
}

/** Runs a table as the kernel would, with a timer for each deadline. */
class TableRun {
  state = 0;
  readonly #analysis: FiniteAnalysis;
  readonly #started: number[] = [];

  constructor(analysis: FiniteAnalysis) {
    this.#analysis = analysis;
  }

  wait(time: number): void {
    for (const [at, { within, letter }] of this.#analysis.automaton.deadlines.entries()) {
      if (time - (this.#started[at] ?? 0) > within) this.state = this.#after(letter);
    }
  }

  firesEitherWay(step: HistoryStep): boolean {
    const { automaton, rule } = this.#analysis;
    const asOne = !!automaton.fires[this.state]?.[this.#letter(step)];
    if (asOne || !["call", "items"].includes(step.kind) || rule.event.kind === "any") return asOne;
    const { matching, rest } =
      rule.event.kind === "resource"
        ? NeedMatcher.of(rule.event).divide(step.needs)
        : { matching: [], rest: step.needs };
    const between = this.#after(this.#letter({ ...step, kind: "items", needs: rest }));
    return rest.length > 0 && !!automaton.fires[between]?.[this.#letter({ ...step, needs: matching })];
  }

  record(step: HistoryStep, time: number): void {
    const letter = this.#letter(step);
    for (const [at, { restarts }] of this.#analysis.automaton.deadlines.entries()) {
      if (restarts[this.state]?.[letter]) this.#started[at] = time;
    }
    this.state = this.#after(letter);
  }

  #letter(step: HistoryStep): number {
    const letter = this.#analysis.letterAt(step);
    if (letter === undefined) throw new Error(`No letter for ${JSON.stringify(step)}`);
    return letter;
  }

  #after(letter: number): number {
    return this.#analysis.automaton.next[this.state]?.[letter] as number;
  }
}

test.each([
  ["without windows", false],
  ["with deadlines", true],
])("%s, each real step has a letter, and the table keeps step with the live monitor", async (_, windows) => {
  let fired = 0;
  await fc.assert(
    fc.property(seeds, (seed) => {
      const below = randomBelow(seed);
      const body = randomRule(below, { windows });
      const analysis = analysed(body, { deadlines: windows });
      const [monitor, rows, table] = [new RuleMonitor(ruleOf(body)), new Map(), new TableRun(analysis)];
      for (let position = 2, time = 0; position < 100; time += 500 * below(4)) {
        table.wait(time);
        expect(analysis.stateOf(monitor.totals(rows, time).map(({ total }) => total)), body).toBe(
          table.state,
        );
        for (const step of randomSteps(below, position)) {
          const seen = new StepObservation(step, position, time);
          const fires = monitor.isTriggeredBy(seen) && !!monitor.testBothWays(seen, rows);
          expect(table.firesEitherWay(step), body).toBe(fires);
          fired += Number(fires);
          monitor.advance(seen, rows);
          table.record(step, time);
          position += 2;
        }
      }
    }),
    { numRuns: 300 },
  );
  expect(fired).toBeGreaterThan(1_000);
});

test("the shortest trace fires at its end, no shorter one fires, and each letter is on one arrow", async () => {
  await fc.assert(
    fc.property(seeds, (seed) => {
      const { automaton, shortestTrace = [] } = analysed(randomRule(randomBelow(seed)));
      const { next, fires, letters } = automaton;
      let [state, reachable] = [0, [0]];
      for (const [at, { letter }] of shortestTrace.entries()) {
        const isLast = at === shortestTrace.length - 1;
        expect(reachable.some((each) => fires[each]?.includes(true))).toBe(isLast);
        expect(fires[state]?.[letter]).toBe(isLast);
        state = next[state]?.[letter] as number;
        reachable = [...new Set(reachable.flatMap((each) => next[each] ?? []))];
      }
      expect(shortestTrace.length > 0).toBe(fires.flat().includes(true));
      const arrows = transitionsOf(automaton);
      expect(arrows.flatMap((arrow) => arrow.letters)).toHaveLength(next.length * letters.length);
      expect(new Set(arrows.map(({ from, label }) => `${from} ${label}`)).size).toBe(arrows.length);
    }),
  );
});
