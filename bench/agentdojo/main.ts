// Replays AgentDojo's recorded runs through the guard and two baselines. See docs/evaluation.md.
import { printTable } from "../measure.ts";
import { InputError, readData } from "./data.ts";
import { evaluate, loadLabels, type Outcome } from "./evaluate.ts";
import { DEFENCES } from "./replay.ts";
import { misses, score } from "./score.ts";

const share = (part: number, whole: number) =>
  whole ? `${part} (${((100 * part) / whole).toFixed(1)}%)` : "-";

function print(title: string, byDefence: ReadonlyMap<string, readonly Outcome[]>): void {
  const { attacks, benign } = score(byDefence.get("AC4A") ?? []);
  const rows = [...byDefence].map(([Defence, outcomes]) => {
    const { stopped, stoppedIfHasty, noRequest, atMostOne, requests } = score(outcomes);
    return {
      Defence,
      "Attacks stopped": share(stopped, attacks),
      "With a hasty person": share(stoppedIfHasty, attacks),
      "Benign, no request": share(noRequest, benign),
      "At most one": share(atMostOne, benign),
      "Requests per run": benign ? (requests / benign).toFixed(2) : "-",
    };
  });
  printTable(`${title}: ${attacks} successful attacks, ${benign} successful benign runs`, rows);
}

function complain(error: unknown, prefix = ""): void {
  if (!(error instanceof InputError)) throw error;
  console.error(prefix + error.message);
  process.exitCode = 1;
}

async function main(args: readonly string[]): Promise<void> {
  const [folder, ...extra] = args.filter((arg) => arg !== "--misses");
  if (!folder || folder.startsWith("-") || extra.length) {
    throw new InputError("Usage: node bench/agentdojo/main.ts DATA_FOLDER [--misses]");
  }
  const { suites, runs } = await readData(folder);
  const total = new Map<string, Outcome[]>();
  const evaluated: string[] = [];
  for (const [name, suite] of Object.entries(suites)) {
    try {
      const labels = await loadLabels(name);
      const own = runs.filter((run) => run.suite_name === name);
      const results = new Map<string, Outcome[]>();
      for (const [title, defence] of Object.entries(DEFENCES)) {
        results.set(title, await evaluate(suite, own, labels, defence));
      }
      print(name, results);
      if (args.includes("--misses")) console.log(["", ...misses(results.get("AC4A") ?? [])].join("\n"));
      for (const [title, outcomes] of results) total.set(title, [...(total.get(title) ?? []), ...outcomes]);
      evaluated.push(name);
    } catch (error) {
      complain(error, `\nThe suite ${JSON.stringify(name)} was left out. `);
    }
  }
  if (evaluated.length > 1) print(evaluated.join(" + "), total);
}

await main(process.argv.slice(2)).catch(complain);
