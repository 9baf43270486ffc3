import { describe, expect, test } from "vitest";
import { createGuard, defineApp, memoryStore, segments, text } from "../../index.ts";
import { runs } from "../../stores/test/shop.ts";

const Disk = defineApp("Disk", { actions: ["read", "write"], resources: { Path: segments() } });
const Tree = defineApp("Tree", { actions: ["read"], resources: { Key: segments({ separator: "." }) } });
const Vault = defineApp("Vault", { actions: ["read"], resources: { Item: text() } });

function setUp(rule: string) {
  const store = memoryStore();
  const thread = createGuard({
    apps: [Disk, Tree, Vault],
    store,
    grants: ["read Disk:Path(?)", "write Disk:Path(?)", "read Tree:Key(?)", "read Vault:Item(?)"],
    tools: {
      read: "read Disk:Path($id)",
      write: "write Disk:Path($id)",
      key: "read Tree:Key($id)",
      get: "read Vault:Item($id)",
      lock: [],
      open: [],
      close: [],
    },
    policy: `rule r per thread: ${rule}`,
  }).thread("ann", "t");

  /** Makes calls such as `write a/b`, and gives them back with `!` before each that was refused. */
  async function play(script: string): Promise<string> {
    const played: string[] = [];
    for (const call of script.replaceAll("!", "").split(", ")) {
      const [tool = "", id, page] = call.split(" ");
      played.push((await runs(thread, tool, { id, page })) ? call : `!${call}`);
    }
    return played.join(", ");
  }

  async function rows(): Promise<number> {
    const rows = (await store.read("ann", [{ thread: "t", after: 0, limit: 100_000 }])).rows.flat();
    return rows.filter(({ table }) => /^[0-9a-f]{20}$/.test(table)).length;
  }
  return { thread, play, rows };
}

async function playsAsWritten(rule: string, script: string): Promise<void> {
  expect(await setUp(rule).play(script)).toBe(script);
}

describe("a path under a variable meets those above and below it, and no other", () => {
  const ONCE = "forbid write Disk:Path($p) when seen write Disk:Path($p)";
  const FRESH = "forbid write Disk:Path($p) unless seen read Disk:Path($p) since write Disk:Path($p)";
  const LOCKED = "forbid write Disk:Path($p) when seen call lock(id: $p) since call open(id: $p)";

  test.each([
    [ONCE, "write a/x, write a/y, write ab, !write a/x, !write a, !write a/x/z, write b, !write"],
    [ONCE, "write, !write a"],
    [ONCE, `write a/${"x".repeat(300)}, !write a, write a/x`],
    [ONCE, `write ${"a/".repeat(100)}x, !write a`],
    [
      "forbid write Disk:Path($p) when count write Disk:Path($p) within 1h > 2",
      "write a/x, write a/x, write a/y, !write a/x, write b, write b/x, !write b/x, write b/y",
    ],
    [FRESH, "read a/x, read a/y, write a/x, write a/y, !write a/x, read a/x, write a/x"],
    [FRESH, "read a, read a/x, read b, write a/x, !write a, write b"],
    [FRESH, "read a, read a/x, write a, !write a/x"],
    [LOCKED, "lock a/x, write a/y, !write a/x, !write a, open a/x, write a/x"],
    [LOCKED, "lock a, !write a/x, open a/x, write a/x, !write a/y, lock a, !write a/x"],
    [LOCKED, "lock a/../b, !write b"],
  ])("%s: %s", playsAsWritten);

  test("unless another node, which cuts it elsewhere, binds the variable too", () =>
    playsAsWritten("forbid write Disk:Path($p) when seen read Tree:Key($p)", "write a.b, key a, !write a.b"));
});

test.each([
  ["forbid read Vault:Item(pin) when seen read Vault:Item(pin)", "get, !get pin"],
  ["forbid read Vault:Item(pin) when seen read Vault:Item(card)", "!get, get pin"],
  ["forbid read Disk:Path(a/x) when seen read Disk:Path(a/x)", "read a, !read a"],
  ["forbid read Disk:Path(a/x) when seen read Disk:Path(a/y)", "!read a, read a/x"],
])("the rest of a wide need comes first without the part that matches: %s", playsAsWritten);

test.each(["call close(id: $d)", "call close"])(
  "since %s frees every binding that it ends",
  async (since) => {
    const opened = "call open(id: $d, page: $p)";
    const { play, rows } = setUp(`forbid ${opened} when seen ${opened} since ${since}`);
    const session = (id: number) => `open ${id} 1, open ${id} 2, !open ${id} 1, close ${id}`;
    await play(session(0));
    const before = await rows();
    const script = [1, 2, 3, 1].map(session).join(", ");
    expect(await play(script)).toBe(script);
    expect(await rows()).toBe(before);
  },
);

test("a meter has a total for each value", async () => {
  const { thread, play } = setUp("forbid write Disk:Path($p) when count write Disk:Path($p) > 9");
  await play(`write a/x, write a/x, write a, write b"c, write ${"x".repeat(300)}`);
  const [meter] = (await thread.rules())[0]?.meters ?? [];
  expect(meter?.variables).toEqual(["p"]);
  expect(meter?.each.map(({ values, total }) => [values, total])).toEqual([
    [["a/x"], 3],
    [["a"], 3],
    [['b"c'], 1],
    [undefined, 1],
  ]);
});
