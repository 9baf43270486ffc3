// Nothing here loads a BPF program. The kernel's system suite runs `exec` in a guest.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { inspectKernel } from "@ac4a/kernel";
import { expect, it } from "vitest";
import { office } from "../test/office.ts";

it("reports on this machine, and exits with 1 if it lacks something", async () => {
  const findings = inspectKernel();
  const { code, out } = await office().ac4a("doctor");
  expect(code).toBe(findings.every(({ ok }) => ok) ? 0 : 1);
  for (const { name, ok, remedy } of findings) expect(out).toContain(ok ? name : (remedy ?? name));
});

it("runs nothing on a mistake, and exits with a code that a command seldom has", async () => {
  const { ac4a, cwd } = office();
  const made = join(cwd, "made");
  const { code, err } = await ac4a("exec", "--principal", "ann", "--context", "[]", "--", "touch", made);
  expect([code, existsSync(made)]).toEqual([125, false]);
  expect(err).toContain("--context: expected a JSON object");
  expect((await ac4a("exec", "--principal", "ann")).code).toBe(125);
});
