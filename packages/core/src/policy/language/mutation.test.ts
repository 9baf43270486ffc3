import { expect, test } from "vitest";
import { mutatedPolicy, randomBelow } from "../test/policy-text.ts";
import { vocabulary } from "../test/vocabulary.ts";
import { checkPolicy, compilePolicy } from "./compile.ts";
import { describeRule } from "./describe-rule.ts";
import { formatPolicy } from "./format.ts";
import { printRule } from "./print-rule.ts";

function* mutants(count: number): Generator<string> {
  const below = randomBelow();
  for (let made = 0; made < count; made++) yield mutatedPolicy(below);
}

test("100,000 mutated policies give a policy or diagnostics, and never an exception", () => {
  let accepted = 0;
  for (const text of mutants(100_000)) {
    const { policy, diagnostics } = checkPolicy(text, vocabulary);
    const placed = diagnostics.every(
      ({ start, line, column, excerpt, hint }) =>
        start >= 0 && start <= text.length && line > 0 && column > 0 && hint && /^.*\n *\^+$/.test(excerpt),
    );
    if (!placed || !policy !== diagnostics.some(({ severity }) => severity === "error")) {
      expect.fail(JSON.stringify({ text, diagnostics }));
    }
    if (policy) accepted++;
  }
  expect(accepted).toBeGreaterThan(2_000);
  expect(accepted).toBeLessThan(50_000);
}, 180_000);

test("printing or formatting a valid policy keeps its rules, and formatting twice changes nothing", () => {
  const comments = (text: string) => text.split("#").length;
  let valid = 0;
  for (const text of mutants(8_000)) {
    const { policy } = checkPolicy(text, vocabulary);
    if (!policy) continue;
    valid++;
    const declared = [...policy.events].map(([name, fields]) => {
      const list = [...fields].map((field) => field.join(": ")).join(", ");
      return `event ${name}${list && `(${list})`}`;
    });
    const printed = [...declared, ...policy.rules.map(printRule)].join("\n");
    expect(compilePolicy(printed, vocabulary), text).toEqual(policy);
    const formatted = formatPolicy(text);
    expect(compilePolicy(formatted, vocabulary), text).toEqual(policy);
    expect(formatPolicy(formatted), text).toBe(formatted);
    expect(comments(formatted), text).toBe(comments(text));
    for (const rule of policy.rules) expect(describeRule(rule)).not.toContain("undefined");
  }
  expect(valid).toBeGreaterThan(300);
});
