import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  createGuard,
  defineApp,
  type Guard,
  type GuardOptions,
  LIMITS,
  memoryStore,
  segments,
  text,
} from "../index.ts";
import { denote } from "../resources/test/reference.ts";
import { inOneTree, parse, World } from "../resources/test/world.ts";
import { compact } from "./compact.ts";
import { type SuggestOptions, suggest } from "./suggest.ts";

const compacted = (...texts: string[]) => compact(texts.map(parse)).map(String);

describe("compact", () => {
  it("names exactly the resources that it was given, in no more permissions", () => {
    const lists = inOneTree((permission) => fc.array(permission, { maxLength: 8 }));
    return fc.assert(
      fc.property(lists, (texts) => {
        const result = compacted(...texts);
        expect(denote(result.map(parse))).toEqual(denote(texts.map(parse)));
        expect(result.length).toBeLessThanOrEqual(texts.length);
      }),
      { numRuns: 300 },
    );
  });

  it("joins permissions that differ in one value, and never makes a pair that was not needed", () => {
    const repo = (pair: string) => `read World:Owner(${pair[0]})::Repo(${pair[1]})`;
    expect(compacted(...["ax", "ay", "bx", "by", "cz"].map(repo))).toEqual([
      "read World:Owner(a|b)::Repo(x|y)",
      "read World:Owner(c)::Repo(z)",
    ]);
  });

  it("puts a month for all of its days, and not for all but one", () => {
    const days = [1, 2, 3, 4].map((day) => `read World:Year(1)::Month(1)::Day(${day})`);
    expect(compacted(...days)).toEqual(["read World:Year(1)::Month(1)"]);
    expect(compacted(...days.slice(1))).toEqual(["read World:Year(1)::Month(1)::Day(2..4)"]);
  });

  it("cuts a list that would be too long to grant", () => {
    const owners = Array.from({ length: 3_000 }, (_, at) => `read World:Owner(${"o".repeat(100)}${at})`);
    const result = compacted(...owners);
    expect(result).toHaveLength(2);
    expect(Math.max(...result.map(({ length }) => length))).toBeLessThanOrEqual(LIMITS.specLength);
    expect(result.join("|").split("|")).toHaveLength(3_000);
  });
});

describe("suggest", () => {
  const Command = segments({ separator: " ", exact: true, secret: true });
  const Box = defineApp("Box", { actions: ["run", "read"], resources: { Command, Doc: text() } });
  const guardWith = (options: Partial<GuardOptions>) =>
    createGuard({
      apps: [Box],
      store: memoryStore(),
      tools: { read: "read Box:Doc($id)", sh: "run Box:Command($id)" },
      ...options,
    } as Parameters<typeof createGuard>[0]);
  const call = (guard: Guard, tool: string, id: string) =>
    guard
      .thread("ann", "t")
      .run(tool, { id }, () => true)
      .catch(() => false);
  async function suggested(guard: Guard, options?: SuggestOptions, catalog = guard.catalog) {
    const found = await suggest(catalog, (await guard.audit("ann")).entries, options);
    return { ...found, grants: found.grants.map(String) };
  }

  it("gives grants that allow the calls of a shadow run, and no others", async () => {
    const shadow = guardWith({ mode: "shadow" });
    for (const id of ["a", "?", "b|c", "a"]) await call(shadow, "read", id);
    const { grants } = await suggested(shadow);
    expect(grants).toHaveLength(1);
    const strict = guardWith({ grants });
    const verdicts = await Promise.all(["a", "?", "b|c", "b", "z"].map((id) => call(strict, "read", id)));
    expect(verdicts).toEqual([true, true, true, false, false]);
  });

  it("never grants a command of which the journal kept only the start", async () => {
    const guard = guardWith({
      mode: "shadow",
      grants: ["run Box:Command(git)", "run Box:Command(=npm test)"],
    });
    for (const line of ["rm -rf x", "git status", "npm test"]) await call(guard, "sh", line);
    expect(await suggested(guard)).toEqual({
      grants: ["run Box:Command(=npm test)"],
      cut: ["run Box:Command(?)", "run Box:Command(git)"],
      stale: [],
      obstacles: [],
    });
  });

  it("counts the calls that would be stopped whatever is granted", async () => {
    const policy = "rule never: forbid read Box:Doc(secret)\nrule first: ask read Box:Doc(plan)";
    const guard = guardWith({ mode: "shadow", policy });
    for (const id of ["secret", "plan", "secret", "a"]) await call(guard, "read", id);
    await call(guard, "raed", "a");
    expect(await suggested(guard)).toMatchObject({
      grants: ["read Box:Doc(a|plan)"],
      obstacles: [
        { tool: "read", code: "forbidden", rules: ["never"], calls: 2 },
        { tool: "read", code: "needs-approval", rules: ["first"], calls: 1 },
        { tool: "raed", code: "unknown-tool", rules: [], calls: 1 },
      ],
    });
  });

  it("leaves out what a rule forbade and what a person refused or narrowed", async () => {
    const guard = guardWith({ policy: "rule r: forbid read Box:Doc(secret)" });
    for (const id of ["secret", "denied", "narrowed", "waiting"]) await call(guard, "read", id);
    for (const { id, args } of await guard.requests("ann")) {
      const asked = (args as { id: string }).id;
      if (asked !== "waiting")
        await guard.answer("ann", id, asked === "denied" ? "deny" : { grant: "read Box:Doc(x)" });
    }
    expect((await suggested(guard)).grants).toEqual(["read Box:Doc(waiting)"]);
    expect((await suggested(guard, { ranOnly: true })).grants).toEqual([]);
  });

  it("leaves out what is held, and sets aside needs that no longer fit", async () => {
    const guard = guardWith({ mode: "shadow" });
    for (const id of ["a", "b"]) await call(guard, "read", id);
    expect((await suggested(guard, { held: "read Box:Doc(a)" })).grants).toEqual(["read Box:Doc(b)"]);
    const { catalog } = guardWith({ apps: [World], tools: {} });
    expect(await suggested(guard, {}, catalog)).toMatchObject({
      grants: [],
      stale: ["read Box:Doc(a)", "read Box:Doc(b)"],
    });
  });
});
