import { type Below, pickWith, randomRule } from "./random-rules.ts";
import { NAMES, PATHS, SPELLINGS, TOOLS } from "./world.ts";

export type Ending = "done" | "failed";

export type Act =
  /** A call with no ending keeps running. */
  | { call: string; args: { needs: string[] }; result: unknown; ending: Ending | undefined; thread: string }
  /** Ends one of the running calls. */
  | { end: number; ending: Ending }
  | { emit: string; fields: Record<string, string | number>; thread: string }
  | { item: string; thread: string }
  | { wait: number }
  /** Carries on at the server with this version of the policy, which starts if it is not running. */
  | { version: number }
  /** Stops the present server. The outcomes of its running calls are never recorded. */
  | { restart: true };

export interface Scenario {
  /** The text of each rule, less its name. */
  readonly rules: readonly string[];
  /** Which of the rules each version of the policy has. */
  readonly versions: readonly (readonly number[])[];
  /** The versions give different rules one name, and the journal keeps only what each version reads. */
  readonly edited: boolean;
  readonly acts: readonly Act[];
}

export function randomScenario(below: Below, length: number): Scenario {
  const pick = pickWith(below);
  const paths = !below(3);
  const rules = Array.from({ length: 3 }, () => randomRule(below, paths));
  const versions = pick(
    [[0, 1, 2]],
    [[0, 1, 2]],
    [
      [0, 1],
      [0, 2],
    ],
    [[0], [0, 1, 2]],
  );
  const [doubtful, wide, overlapping] = [!below(4), !below(3), !below(2)];
  const names = paths || below(2) ? NAMES : [...NAMES, ...Object.keys(SPELLINGS)];

  const known = <T>(value: T, ...odd: unknown[]) =>
    doubtful && !below(6) ? pick(undefined, null, {}, ...odd) : value;
  const name = () => known(pick<unknown>(...names, "p", 1));
  const amount = () => known(pick<unknown>(0, 0.1, 0.2, 1, 2, 2, 3, 2.5), -1, "lots");
  const data = () => ({
    id: name(),
    to: name(),
    n: amount(),
    rows: known(Array.from({ length: 1 + below(2) }, () => ({ id: name(), n: amount() }))),
  });

  function need(): string {
    const value = () => (wide && !below(4) ? "?" : pick(...names));
    const child = (node: string) => (wide && below(2) ? "" : `::${node}(${value()})`);
    if (paths && below(4))
      return `${pick("read", "write")} Disk:Path(${wide ? pick(value(), ...PATHS) : value()})`;
    if (below(3)) return `${pick("read", "write")} Vault:Item(${value()})${child("Pin")}`;
    return `read Box:Slot(${wide && !below(3) ? pick("?", "1..2", "2..4") : 1 + below(4)})${child("Tag")}`;
  }

  function act(): Act {
    const thread = pick("t1", "t1", "t2");
    const ending = pick<Ending>("done", "done", "failed");
    const roll = below(100);
    if (roll < 14) return { wait: pick(1_000, 1_000, 2_000, 2_001, 5_000, 11_000) };
    if (roll < 20)
      return { emit: "e", fields: { id: pick(...names), to: pick(...names), n: below(4) }, thread };
    if (roll < 24) return { emit: "f", fields: { id: pick(...names) }, thread };
    if (roll < 28) return { item: need(), thread };
    if (roll < 30) return { restart: true };
    if (roll < 36 && versions.length > 1) return { version: below(versions.length) };
    if (roll < 50 && overlapping) return { end: below(3), ending };
    const args = { ...data(), needs: [...new Set(Array.from({ length: below(3) }, need))] };
    return {
      call: pick(...TOOLS),
      args,
      result: data(),
      ending: overlapping && !below(4) ? undefined : ending,
      thread,
    };
  }

  // A rule that remembers nothing leaves no trace of its name, so its next form counts as new.
  const remember = rules.every((rule) => /seen|count|sum/.test(rule));
  const edited = versions[0]?.length === 2 && remember && !below(3);
  return { rules, versions, edited, acts: Array.from({ length }, act) };
}
