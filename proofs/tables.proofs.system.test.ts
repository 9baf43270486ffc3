import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { analyseRule, type FiniteAnalysis } from "../packages/core/src/policy/automaton/analyse.ts";
import type { Automaton } from "../packages/core/src/policy/automaton/automaton.ts";
import { analysed, randomRule } from "../packages/core/src/policy/automaton/test/finite-rules.ts";
import { printRule } from "../packages/core/src/policy/language/print-rule.ts";
import { randomBelow } from "../packages/core/src/policy/test/policy-text.ts";
import { MODULES, Proofs } from "./coq.ts";
import { exampleRules } from "./test/example-rules.ts";

let proofs: Proofs;
beforeAll(async () => {
  proofs = await Proofs.build();
});
afterAll(() => proofs?.remove());

/** The rules of the tables on which the checker gives this answer. */
async function rulesWhere(answer: boolean, analyses: readonly FiniteAnalysis[]): Promise<string[]> {
  const answers = await proofs.accepts(analyses);
  return analyses.filter((_, at) => answers[at] === answer).map(({ rule }) => printRule(rule));
}

function changed(analysis: FiniteAnalysis, change: Partial<Automaton>): FiniteAnalysis {
  return { ...analysis, automaton: { ...analysis.automaton, ...change } };
}

function withCell<T>(rows: readonly (readonly T[])[], state: number, letter: number, value: T) {
  return rows.with(state, (rows[state] as T[]).with(letter, value));
}

/** Every table that differs from this one in the given entry. */
function wrongAt(analysis: FiniteAnalysis, state: number, letter: number): FiniteAnalysis[] {
  const { next, fires } = analysis.automaton;
  const elsewhere = [...next.keys()].filter((to) => to !== next[state]?.[letter]);
  return [
    changed(analysis, { fires: withCell(fires, state, letter, !fires[state]?.[letter]) }),
    ...elsewhere.map((to) => changed(analysis, { next: withCell(next, state, letter, to) })),
  ];
}

/** Distinct rules with tables of many sizes, since most random rules have only a state or two. */
function randomTables(count: number, seed: number, deadlines = false): FiniteAnalysis[] {
  const below = randomBelow(seed);
  const found = new Map<string, FiniteAnalysis>();
  while (found.size < count) {
    const body = randomRule(below, { windows: deadlines });
    const analysis = analysed(body, { deadlines, singleNeeds: deadlines });
    const { next } = analysis.automaton;
    const wanted = deadlines ? analysis.windows.length > 0 : next.length > found.size % 8;
    if (wanted) found.set(body, analysis);
  }
  return [...found.values()];
}

describe("the proofs", () => {
  const source = (name: string) => readFileSync(join(import.meta.dirname, `${name}.v`), "utf8");

  test("rest on no axiom", async () => {
    const theorems = [...source("Theorems").matchAll(/^Theorem (\w+)/gm)].map(([, name]) => name);
    const printed = await proofs.query(theorems.map((name) => `Print Assumptions ${name}.`));
    expect(printed.trim().split("\n")).toEqual(theorems.map(() => "Closed under the global context"));

    const page = readFileSync(join(import.meta.dirname, "../docs/proofs.md"), "utf8");
    expect([...page.matchAll(/^\| `([a-z]+(?:_[a-z]+)+)` \|/gm)].map(([, name]) => name)).toEqual(theorems);
  });

  test.each(MODULES)("leave nothing unproved in %s.v", (name) => {
    const code = source(name).replace(/\(\*.*?\*\)/gs, "");
    // `Admitted` is also the name of a phase, so only the command, which begins a sentence, is looked for.
    expect(code).not.toMatch(
      /\.\s+Admitted\s*\.|\b(admit|give_up|Abort|Axioms?|Parameters?|Conjecture|Unset)\b/,
    );
  });
});

describe("the checker", () => {
  test("accepts the table of every finite rule in the examples", async () => {
    const rules = await exampleRules();
    const analyses = rules.flatMap((rule) => [
      analyseRule(rule),
      analyseRule(rule, { deadlines: true, singleNeeds: true }),
    ]);
    expect(analyses.filter(({ obstacle }) => obstacle?.code === "too-large")).toEqual([]);
    expect(rules.filter((rule) => analyseRule(rule).automaton).length).toBeGreaterThanOrEqual(3);
    const finite = analyses.filter((analysis) => !analysis.obstacle);
    expect(await rulesWhere(false, finite)).toEqual([]);
  });

  test("accepts the tables of 200 random rules, and rejects each with one wrong entry", async () => {
    const tables = randomTables(200, 1);
    expect(await rulesWhere(false, tables)).toEqual([]);

    const below = randomBelow(2);
    const wrong = tables.map((analysis) => {
      const { next, letters } = analysis.automaton;
      const choices = wrongAt(analysis, below(next.length), below(letters.length));
      return choices[below(2) && below(choices.length)] as FiniteAnalysis;
    });
    expect(await rulesWhere(true, wrong)).toEqual([]);
  });

  test("rejects every change of one entry in one table", async () => {
    const analysis = analysed("forbid call push unless seen (paused when seen call pay) since call push");
    const wrong = analysis.automaton.next.flatMap((row, state) =>
      row.flatMap((_, letter) => wrongAt(analysis, state, letter)),
    );
    expect(wrong).toHaveLength(36);
    expect(await proofs.accepts([analysis, ...wrong])).toEqual([true, ...wrong.map(() => false)]);
  });

  test("rejects a table that is cut short, or is of another rule, or of an ill-typed one", async () => {
    const analysis = analysed("alert done call push when count call pay > 2");
    const { next } = analysis.automaton;
    const wrong = [
      changed(analysis, { next: next.slice(0, -1) }),
      changed(analysis, { next: next.map((row) => row.slice(0, -1)) }),
      changed(analysis, analysed("alert done call push when count call pay > 3").automaton),
      { ...analysis, rule: { ...analysis.rule, effect: "forbid" as const } },
    ];
    expect(await proofs.accepts([analysis, ...wrong])).toEqual([true, false, false, false, false]);
  });

  test("accepts tables with deadlines, and rejects a timer that restarts at a wrong step", async () => {
    const tables = randomTables(30, 3, true);
    expect(await rulesWhere(false, tables)).toEqual([]);

    const wrong = tables.map((analysis) => {
      const deadlines = analysis.automaton.deadlines.map((deadline, at) =>
        at ? deadline : { ...deadline, restarts: withCell(deadline.restarts, 0, 0, true) },
      );
      return changed(analysis, { deadlines });
    });
    expect(await rulesWhere(true, wrong)).toEqual([]);
  });
});
