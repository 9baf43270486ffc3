import { execFile } from "node:child_process";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { FiniteAnalysis } from "../packages/core/src/policy/automaton/analyse.ts";
import { claimOf } from "./to-coq.ts";

/** In the order in which they build. */
export const MODULES = ["Semantics", "Monitor", "Enforcement", "Checker", "Theorems"];

/** The proofs, built in a scratch folder. It needs Debian's `coq`. */
export class Proofs {
  readonly #folder: string;
  #queries = 0;

  private constructor(folder: string) {
    this.#folder = folder;
  }

  static async build(): Promise<Proofs> {
    const proofs = new Proofs(await mkdtemp(join(tmpdir(), "ac4a-proofs-")));
    try {
      for (const name of MODULES) {
        await copyFile(join(import.meta.dirname, `${name}.v`), join(proofs.#folder, `${name}.v`));
        await proofs.#compile(name);
      }
    } catch (error) {
      await proofs.remove();
      throw error;
    }
    return proofs;
  }

  /** What Coq prints for some commands, with the theorems loaded. */
  async query(commands: readonly string[]): Promise<string> {
    const name = `Query${this.#queries++}`;
    await writeFile(
      join(this.#folder, `${name}.v`),
      ["From AC4A Require Import Theorems.", ...commands].join("\n"),
    );
    return this.#compile(name);
  }

  /** For each analysis, whether the proved checker accepts its table as that of its rule. */
  async accepts(analyses: readonly FiniteAnalysis[]): Promise<boolean[]> {
    const printed = await this.query(analyses.map((each) => `Eval vm_compute in ${claimOf(each)}.`));
    const verdicts = [...printed.matchAll(/= (true|false)\s+: bool/g)].map(([, word]) => word === "true");
    if (verdicts.length !== analyses.length)
      throw new Error(`Coq did not answer for each table:\n${printed}`);
    return verdicts;
  }

  remove(): Promise<void> {
    return rm(this.#folder, { recursive: true, force: true });
  }

  async #compile(name: string): Promise<string> {
    const args = ["-q", "-noglob", "-Q", ".", "AC4A", `${name}.v`];
    return (await promisify(execFile)("coqc", args, { cwd: this.#folder })).stdout;
  }
}
