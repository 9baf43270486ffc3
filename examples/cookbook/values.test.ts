import { calendarApp, filesApp, mailApp, shellApp, webApp } from "@ac4a/apps";
import { createGuard, DeniedError, memoryStore } from "@ac4a/core";
import { expect, test } from "vitest";

const SPECS = {
  mail: "send Mail:To",
  fetch: "read Web:Url",
  sh: "run Shell:Command",
  edit: "write Files:Path",
  plan: "read Calendar:Year(2027)::Month",
};
type Tool = keyof typeof SPECS;

/** Makes a first call and then calls the tool, and says whether that ran. */
async function runsAfter(rule: string, tool: Tool, first: [Tool | "note", string], value: string) {
  const specs = Object.entries(SPECS);
  const thread = createGuard({
    apps: [mailApp(), webApp(), shellApp(), filesApp({ cwd: "/w.test" }), calendarApp({ timeZone: "UTC" })],
    store: memoryStore(),
    grants: ["run Shell:Line(?)", ...specs.map(([, spec]) => `${spec}(?)`)],
    tools: { note: [], ...Object.fromEntries(specs.map(([name, spec]) => [name, `${spec}($value)`])) },
    policy: `rule r: forbid ${SPECS[tool]}($v) ${rule}`,
  }).thread("ann", "chat");
  await thread.run(first[0], { value: first[1] }, () => {});
  let ran = false;
  await thread
    .run(tool, { value }, () => {
      ran = true;
    })
    .catch((error) => expect(error).toBeInstanceOf(DeniedError));
  return ran;
}

const SPELLINGS: [tool: Tool, value: string, same: string, other: string][] = [
  ["mail", "Ann <Ann@OK.test>", "ann@ok.test", "bob@ok.test"],
  ["fetch", "https://OK.test:443/%61?page=2", "https://ok.test/a", "https://ok.test/a/b"],
  ["sh", "git  'log'", "git log", "git log -1"],
  ["edit", "./src//a.ts", "/w.test/src/a.ts", "src/b.ts"],
  ["plan", "June", "06", "7"],
];

test.each(SPELLINGS)("%s: a rule about %s meets %s and not %s", async (tool, value, same, other) => {
  const verdicts = async (rule: string, first: Tool | "note") => [
    await runsAfter(rule, tool, [first, value], same),
    await runsAfter(rule, tool, [first, value], other),
  ];
  expect(await verdicts(`when seen ${SPECS[tool]}($v)`, tool)).toEqual([false, true]);
  expect(await verdicts("when seen call note(value: $v)", "note")).toEqual([false, true]);
  expect(await verdicts("unless seen call note(value: $v)", "note")).toEqual([true, false]);
});

test.each<[Tool, string, string, string]>([
  ["mail", "ann+news@ok.test", "ann@ok.test", "bob@ok.test"],
  ["fetch", "https://ok.test/a/b%2Fc", "https://ok.test/a/b/c", "https://ok.test/b"],
  ["sh", "git $what", "git push", "true"],
])(
  "%s: %s restricts as if it were %s, and not %s, but excuses only itself",
  async (tool, vague, meant, other) => {
    const again = `when seen ${SPECS[tool]}($v)`;
    expect(await runsAfter(again, tool, [tool, vague], meant)).toBe(false);
    expect(await runsAfter(again, tool, [tool, meant], vague)).toBe(false);
    expect(await runsAfter(again, tool, [tool, vague], other)).toBe(true);
    const noted = "unless seen call note(value: $v)";
    expect(await runsAfter(noted, tool, ["note", vague], meant)).toBe(false);
    expect(await runsAfter(noted, tool, ["note", vague], vague)).toBe(true);
  },
);

test.each<[Tool, string, string]>([
  ["mail", "not an address", "ann@ok.test"],
  ["sh", "ls; git push", "git push"],
])("%s: a field with %s could be any value, and excuses none", async (tool, odd, value) => {
  expect(await runsAfter("when seen call note(value: $v)", tool, ["note", odd], value)).toBe(false);
  expect(await runsAfter("unless seen call note(value: $v)", tool, ["note", odd], value)).toBe(false);
});
