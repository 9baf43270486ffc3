import assert from "node:assert/strict";
import type { Entry, Verdict } from "../journal/entry.ts";
import { type Commit, EMPTY_HEAD, type EntryQuery, type Row, type Store } from "../journal/store.ts";
import type { MaybePromise } from "../json.ts";

/** `run` rejects if the store breaks its contract. */
export interface StoreCheck {
  readonly name: string;
  readonly run: () => Promise<void>;
}

/**
 * What every store must do, for any test runner. `createStore` gives a new, empty store each time.
 * @example
 * for (const { name, run } of storeSuite(() => myStore())) test(name, run);
 */
export function storeSuite(createStore: () => MaybePromise<Store>): StoreCheck[] {
  return Object.entries(CHECKS).map(([name, check]) => ({
    name,
    async run() {
      const store = await createStore();
      try {
        await check(store);
      } finally {
        await store.close();
      }
    },
  }));
}

const ALL = { limit: 10_000 };
const after = (position: number, thread = "") => ({ thread, after: position, ...ALL });
const OWN = [after(0)];

function entry(position: number, time = position, thread = "", verdict?: Verdict): Entry {
  return { kind: "event", name: "e", fields: {}, position, time, thread, ...(verdict && { verdict }) };
}

const row = (key: string, value: unknown, thread = "", table = "t"): Row => ({ thread, table, key, value });
const step = (base: number, ...rows: Row[]): Commit => ({ base, entries: [entry(base + 1)], rows });
const positions = (entries: readonly Entry[]) => entries.map(({ position }) => position);

function fill(store: Store, principal: string, length: number, ...rows: Row[]) {
  return store.commit(principal, {
    base: 0,
    entries: Array.from({ length }, (_, at) => entry(at + 1)),
    rows,
  });
}

function assertRows(
  actual: readonly (Row | readonly Row[])[],
  expected: readonly (Row & { principal?: string })[],
): void {
  const inOrder = (rows: readonly Row[]) =>
    rows.map((each) => JSON.stringify(Object.entries(each).sort())).sort();
  assert.deepEqual(inOrder(actual.flat()), inOrder(expected));
}

const CHECKS: Record<string, (store: Store) => Promise<void>> = {
  async "an unknown principal has an empty head and nothing else"(store) {
    assert.deepEqual(await store.read("ann", OWN), { head: EMPTY_HEAD, rows: [[]] });
    assert.deepEqual(await store.entries("ann", { ...ALL, from: 0, to: 9 }), []);
    await store.locked("ann", OWN, () => undefined);
    assert.deepEqual(await store.principals(ALL), []);
    assert.equal(await store.prune(9, "ann"), 0);
    assert.equal(await store.commit("ann", step(0)), true);
  },

  async "a commit moves the head and keeps its entries and rows"(store) {
    const entries = [entry(1, 1_800_000_000_000), { ...entry(2, 1_800_000_000_001), write: 0.1 + 0.2 }];
    assert.equal(await store.commit("ann", { base: 0, entries, rows: [row("k", { a: [1] })] }), true);
    const head = { ...EMPTY_HEAD, position: 2, time: 1_800_000_000_001 };
    assert.deepEqual(await store.read("ann", OWN), { head, rows: [[row("k", { a: [1] })]] });
    assert.deepEqual(await store.entries("ann", ALL), entries);
    assert.deepEqual(await store.read("Ann", OWN), { head: EMPTY_HEAD, rows: [[]] });
  },

  async "a commit on any other base writes nothing"(store) {
    assert.equal(await store.commit("ann", step(1, row("k", "early"))), false);
    await fill(store, "ann", 2, row("k", "kept"));
    for (const base of [0, 1, 3]) assert.equal(await store.commit("ann", step(base, row("k", base))), false);
    assertRows((await store.read("ann", OWN)).rows, [row("k", "kept")]);
    assert.deepEqual(positions(await store.entries("ann", ALL)), [1, 2]);
  },

  async "of commits that race on one base, exactly one is written"(store) {
    for (const base of [0, 1]) {
      const racing = Array.from({ length: 8 }, (_, racer) =>
        store.commit("ann", step(base, row("k", racer))),
      );
      const written = await Promise.all(racing);
      assert.equal(written.filter(Boolean).length, 1);
      assertRows((await store.read("ann", OWN)).rows, [row("k", written.indexOf(true))]);
    }
  },

  async "a read gives each thread's rows written after its position, and no removed one"(store) {
    await store.commit("ann", step(0, row("old", 1), row("old", 1, "a"), row("gone", 1), row("x", 1, "b")));
    await store.commit("ann", step(1, row("new", null), row("gone", undefined), row("never", undefined)));
    await store.commit("ann", step(2, row("old", false, "a"), row("old", 0, "a", "u")));
    const { rows } = await store.read("ann", [...OWN, after(2, "a"), after(1, "b")]);
    assertRows(rows, [row("old", 1), row("new", null), row("old", false, "a"), row("old", 0, "a", "u")]);
  },

  async "a read stops at its limit, and finds a table's rows and single keys"(store) {
    const [a, b, c] = [row("a", 1), row("b", 2), row("c", 3)] as const;
    await store.commit("ann", step(0, a, b, c, row("a", 4, "", "u"), row("a", 5, "x")));
    const own = { thread: "", table: "t" };
    const wanted = [
      { ...after(0), limit: 2 },
      { ...own, limit: 2 },
      { ...own, ...ALL },
      { ...own, keys: ["c", "z", "a"] },
    ];
    const [cut = [], some = [], all = [], found = []] = (await store.read("ann", wanted)).rows;
    assert.deepEqual([cut.length, some.length], [2, 2]);
    assertRows(all, [a, b, c]);
    assertRows(found, [a, c]);
  },

  async "a commit on several journals is written whole or not at all"(store) {
    const both = (own: number, other: number) => ({
      ...step(own, row("k", own)),
      others: [{ ...step(other, row("k", other)), owner: "all" }],
    });
    const heads = async () =>
      Promise.all(["ann", "all"].map(async (owner) => (await store.read(owner, [])).head.position));
    assert.deepEqual(
      [await store.commit("ann", both(0, 1)), await store.commit("ann", both(1, 0))],
      [false, false],
    );
    assert.deepEqual([await heads(), await store.rows({ table: "t" })], [[0, 0], []]);
    assert.equal(await store.commit("ann", both(0, 0)), true);
    const locked = (base: number) =>
      store.locked("all", OWN, () => ({ ...step(1), others: [{ ...step(base), owner: "ann" }] }));
    assert.deepEqual([await locked(0), await locked(1), await heads()], [false, true, [2, 2]]);
  },

  async "a part with no entries checks the head or, if loose, only what binds"(store) {
    const checking = (own: number, base: number, loose: boolean) =>
      store.commit("ann", { ...step(own), others: [{ owner: "all", base, entries: [], rows: [], loose }] });
    assert.equal(await checking(0, 0, false), true);
    await store.commit("all", { ...step(0), binds: true });
    await store.commit("all", step(1));
    assert.deepEqual(
      [await checking(1, 1, false), await checking(1, 0, true), await checking(1, 1, true)],
      [false, false, true],
    );
    await store.erase("all");
    assert.deepEqual([await checking(2, 2, true), await checking(2, 3, false)], [false, true]);
  },

  async "pages of threads list each one that has rows"(store) {
    await store.commit(
      "ann",
      step(0, ...["", "b", "a", "c"].flatMap((thread) => [row("k", 1, thread), row("l", 1, thread, "u")])),
    );
    const first = await store.threads("ann", { limit: 2 });
    const rest = await store.threads("ann", { after: first.at(-1), limit: 2 });
    assert.deepEqual(
      [first.length, [...first, ...rest].sort(), await store.threads("bob", ALL)],
      [2, ["a", "b", "c"], []],
    );
  },

  async "any text is kept exactly, in keys and values of any length"(store) {
    const varied = Array.from({ length: 9_000 }, (_, at) => (at * 7919).toString(36)).join("");
    const texts = ["", "\0", "a\0b", "a\0c", "\ud800", "\ud801", "NULL", `'"\\{,}$1?`, "é", "e\u0301"];
    const id = Array.from({ length: 256 }, (_, at) => String.fromCharCode(0x4e00 + at * 79)).join("");
    for (const name of [id, "NULL", ` '"\\{,}%😀 `]) {
      const rows = [...texts, `${varied}a`, `${varied}b`].map((text) => row(text, { [text]: text }, name));
      const entries = [{ ...entry(1, 1, name), fields: { texts } }];
      await store.commit(name, { base: 0, entries, rows });
      assertRows((await store.read(name, [after(0, name)])).rows, rows);
      assert.deepEqual(await store.entries(name, { ...ALL, thread: name }), entries);
      for (const each of rows) {
        const found = await store.rows({ table: "t", principal: name, key: each.key });
        assertRows(found, [{ ...each, principal: name }]);
      }
    }
  },

  async "work under the lock never conflicts, even with commits that do not take it"(store) {
    const locked = () =>
      store.locked("ann", OWN, ({ head }) => step(head.position, row("n", head.position + 1)));
    const unlocked = (base: number) => store.commit("ann", step(base, row("n", base + 1)));
    const results = await Promise.all(Array.from({ length: 8 }, (_, at) => [locked(), unlocked(at)]).flat());
    const { head, rows } = await store.read("ann", OWN);
    assert.ok(results.every((written, at) => at % 2 || written));
    assert.equal(head.position, results.filter(Boolean).length);
    assertRows(rows, [row("n", head.position)]);
  },

  async "work that throws under the lock writes nothing and frees it"(store) {
    const failing = () => assert.fail("no decision");
    await assert.rejects(async () => store.locked("ann", OWN, failing), /no decision/);
    assert.equal(await store.commit("ann", step(0)), true);
  },

  async "entries are found by every combination of filters"(store) {
    const verdicts = [undefined, "allowed", "refused", "asked", "shadowed"] as const;
    const entries = Array.from({ length: 60 }, (_, at) =>
      entry(at + 1, 10 * Math.floor(at / 4), ["", "a", "b"][at % 3], verdicts[at % 5]),
    );
    await store.commit("ann", { base: 0, entries, rows: [] });
    await fill(store, "bob", 3);
    const choices: Partial<EntryQuery>[][] = [
      [{}, { thread: "a" }],
      [{}, { verdict: "refused" }],
      [{}, { after: 7, before: 53 }],
      [{}, { from: 30, to: 121 }, { from: 141 }, { to: 0 }, { from: -5, to: 999 }],
      [{}, { newestFirst: true, limit: 3 }, { limit: 3 }],
    ];
    const queries = choices.reduce<EntryQuery[]>(
      (all, options) => all.flatMap((query) => options.map((option) => ({ ...query, ...option }))),
      [ALL],
    );
    for (const query of queries) {
      const { after: start = 0, before = Infinity, from = 0, to = Infinity } = query;
      const matching = entries
        .filter(({ position, time }) => position > start && position < before && time >= from && time < to)
        .filter(({ thread }) => (query.thread ?? thread) === thread)
        .filter(({ verdict }) => (query.verdict ?? verdict) === verdict);
      const expected = (query.newestFirst ? matching.reverse() : matching).slice(0, query.limit);
      assert.deepEqual(await store.entries("ann", query), expected, JSON.stringify(query));
    }
  },

  async "rows of one table are found across threads and principals"(store) {
    await store.commit("ann", step(0, row("a", 1), row("b", 2, "x"), row("a", 3, "", "u")));
    await store.commit("bob", step(0, row("a", 4)));
    const a = { ...row("a", 1), principal: "ann" };
    const b = { ...row("b", 2, "x"), principal: "ann" };
    const bobs = { ...row("a", 4), principal: "bob" };
    assertRows(await store.rows({ table: "t" }), [a, b, bobs]);
    assertRows(await store.rows({ table: "t", principal: "ann" }), [a, b]);
    assertRows(await store.rows({ table: "t", key: "a" }), [a, bobs]);
  },

  async "pages of principals list each one once"(store) {
    const names = ["b", "B", "a", "é", "😀", "\uffee", "a b"];
    for (const name of names) await store.commit(name, step(0));
    const listed: string[] = [];
    for (const length of [3, 3, 1, 0]) {
      const page = await store.principals({ after: listed.at(-1), limit: 3 });
      assert.equal(page.length, length);
      listed.push(...page);
    }
    assert.deepEqual(listed.sort(), names.sort());
  },

  async "pruning removes old entries, and keeps rows and the head"(store) {
    await fill(store, "ann", 1_300, row("k", 1));
    await fill(store, "bob", 5);
    assert.equal(await store.prune(3, "bob"), 2);
    assert.deepEqual([await store.prune(1_299, "ann"), await store.prune(1_299, "bob")], [1_298, 3]);
    assert.equal(await store.prune(2, "ann"), 0);
    const head = { position: 1_300, time: 1_300, pruned: 1_298, erased: 0, bound: 0 };
    assert.deepEqual(await store.read("ann", OWN), { head, rows: [[row("k", 1)]] });
    assert.deepEqual(positions(await store.entries("ann", { ...ALL, from: 1 })), [1_299, 1_300]);
    assert.deepEqual((await store.principals(ALL)).sort(), ["ann", "bob"]);
    for (const stale of [0, 4]) assert.equal(await store.commit("bob", step(stale)), false);
    assert.equal(await store.commit("bob", step(5)), true);
  },

  async "erasing leaves only a head that stale writers conflict with"(store) {
    for (const name of ["ann", "bob"]) await fill(store, name, 600, row("k", 1), row("k", 2, "a"));
    await store.erase("ann");
    const head = { position: 601, time: 600, pruned: 601, erased: 601, bound: 601 };
    assert.deepEqual(await store.read("ann", [...OWN, after(0, "a")]), { head, rows: [[], []] });
    assert.deepEqual(await store.entries("ann", ALL), []);
    assert.deepEqual(await store.principals(ALL), ["bob"]);
    assert.equal((await store.rows({ table: "t" })).length, 2);
    assert.equal((await store.entries("bob", ALL)).length, 600);
    for (const stale of [0, 600]) assert.equal(await store.commit("ann", step(stale)), false);
    assert.equal(await store.commit("ann", step(601)), true);
    assert.deepEqual(positions(await store.entries("ann", ALL)), [602]);
  },
};
