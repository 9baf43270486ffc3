import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { office } from "../test/office.ts";

const APART = "rule apart:\n  forbid call pay when seen read Office:Doc(a)\n";

describe("lint", () => {
  it("places an error in its file, whatever the line ends", async () => {
    const { ac4a, file } = office();
    const { code, out } = await ac4a("lint", file("p.policy", "\uFEFF\r\nrule r:\r\n  forbid call pya\r\n"));
    expect(code).toBe(1);
    expect(out).toContain("p.policy:3:15 error unknown-tool");
  });

  it("warns of a rule that never fires, and fails on that only when strict", async () => {
    const { ac4a } = office({ policy: "rule r: forbid call pay when seen call read and not seen call read" });
    expect(await ac4a("lint")).toMatchObject({ code: 0, out: expect.stringContaining("never-fires") });
    expect((await ac4a("lint", "--strict")).code).toBe(1);
  });

  it("finds optional and unmapped arguments", async () => {
    const id = z.string();
    const { json } = office({
      tools: {
        sound: {
          input: z.object({ id, cc: id.optional() }),
          needs: ["read Office:Doc($id)", "read Office:Doc($cc?)"],
        },
        wide: {
          input: z.object({ doc: z.object({ id: id.nullable() }) }),
          needs: "read Office:Doc($doc.id)",
        },
        free: { input: z.object({ id: id.optional() }), needs: "read Office:Doc($id?)" },
        loose: { input: z.object({ id, bcc: id }), needs: "read Office:Doc($id)" },
        bare: "read Office:Doc($id)",
      },
    });
    expect(await json("lint")).toMatchObject({
      findings: [
        { subject: "tool wide", code: "optional-argument" },
        { subject: "tool free", code: "needs-nothing" },
        { subject: "tool loose", code: "unmapped-argument", message: expect.stringContaining("bcc") },
      ],
      unchecked: ["bare"],
    });
  });
});

describe("fmt", () => {
  it("rewrites files only if all of them are sound, and not under --check", async () => {
    const { ac4a, file, cwd, type } = office();
    const messy = "\uFEFFrule   apart : forbid call pay\r\n\r\n when seen read Office:Doc(a)";
    const name = file("a.policy", messy);
    const saved = () => readFileSync(join(cwd, name), "utf8");
    expect((await ac4a("fmt", name, "--check")).code).toBe(1);
    expect((await ac4a("fmt", name, file("b.policy", "rule :"))).err).toContain("b.policy:1:6 error syntax");
    expect(saved()).toBe(messy);
    await ac4a("fmt", name);
    expect(saved()).toMatch(
      /^\uFEFFrule apart:\r\n {2}forbid call pay\s+when seen read Office:Doc\(a\)\r\n$/,
    );
    expect((await ac4a("fmt", name, "--check")).code).toBe(0);
    type(messy);
    expect((await ac4a("fmt", "-")).out).toBe(saved());
  });
});

describe("explain", () => {
  it("gives English, the shortest trace and a diagram", async () => {
    const { ac4a } = office({ policy: APART });
    expect((await ac4a("explain")).out).toMatch(
      /Refuse a call of pay.*\n.*\n +1\. .*doc "a".*\n +2\. a call of pay\n/,
    );
    expect((await ac4a("explain", "apart", "--mermaid")).out).toMatch(
      /r0s0 --> r0s1: read Office#58;Doc\(a\)\n +r0s1 --> r0s1: FORBID call pay/,
    );
    expect(await ac4a("explain", "part")).toMatchObject({
      code: 2,
      err: expect.stringContaining("Choose from: apart"),
    });
  });

  it("draws several rules as one diagram, in which a value stays text", async () => {
    const policy = `rule a: ask call read(id: "direction LR; <b>}")
      rule b: forbid call read(id: $d) when seen call read(id: $d)`;
    expect((await office({ policy }).ac4a("explain", "--mermaid")).out.split("\n")).toEqual([
      "stateDiagram-v2",
      '  state "a" as r0 {',
      "    r0s0: 0",
      "    [*] --> r0s0",
      "    r0s0 --> r0s0: ASK call read(id#58; #34;direction#32;LR#59; #60;b#62;#125;#34;)",
      "  }",
      expect.stringMatching(/^ {2}r1: b has no automaton/),
      "",
    ]);
  });

  it("says why a rule has no automaton", async () => {
    const { json } = office({ policy: "rule r: forbid call read(id: $d) when seen call read(id: $d)" });
    expect(await json("explain")).toMatchObject([
      { english: expect.any(String), noAutomaton: expect.stringContaining("$d") },
    ]);
  });
});
