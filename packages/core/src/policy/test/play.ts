import type { Admission } from "../../adapter/index.ts";
import { createGuard, DeniedError, type Guard, memoryStore } from "../../index.ts";
import type { Ending, Scenario } from "./random-scenario.ts";
import { fires } from "./reference.ts";
import type { Step } from "./reference-match.ts";
import { atomsOf, DECLARATIONS, PATHS, VALUES, world } from "./world.ts";

export interface Comparison {
  /** Its place in the scenario's rules. */
  readonly rule: number;
  readonly guard: boolean;
  readonly reference: boolean;
  /** The history that the rule can see, and then the step at hand. */
  readonly trace: readonly Step[];
}

const FIELDS = "(id: $_a, to: $_b, n: $_c, rows[*].id: $_d, rows[*].n: $_e)";
/** Has the journal keep every field, so that a rule of another version can be replayed exactly. */
const KEEP = `rule keep: alert f when seen call ?${FIELDS} or seen e(id: $_f, to: $_g, n: $_h) or seen f(id: $_i)
  or seen done call ? -> ${FIELDS.replaceAll("$_", "$_r")}`;

/** Plays a scenario on real guards, and gives each rule's verdict at each step beside the reference's. */
export async function play({
  rules,
  versions,
  edited,
  acts,
}: Scenario): Promise<{ steps: number; comparisons: Comparison[] }> {
  const store = memoryStore();
  const servers = new Map<number, Guard>();
  const history: Step[] = [];
  const comparisons: Comparison[] = [];
  let running: { admission: Admission; step: Step; result: unknown; version: number }[] = [];
  let alerts: string[] = [];
  let [time, version] = [1_000_000, 0];

  const nameOf = (rule: number, slot: number) => `r${edited ? slot : rule}`;
  function server(of: number): Guard {
    const own = versions[of]?.map((rule, slot) => `rule ${nameOf(rule, slot)} ${rules[rule]}`) ?? [];
    const policy = [DECLARATIONS, ...own, versions.length > 1 && !edited ? KEEP : ""].join("\n");
    const onAlert = ({ rule }: { rule: string }) => alerts.push(rule);
    const guard =
      servers.get(of) ?? createGuard({ ...world, store, policy, onAlert, mode: "skip", clock: () => time });
    servers.set(of, guard);
    return guard;
  }

  function compare(step: Step, alerting: boolean, fired: readonly string[], of = version): void {
    for (const [slot, rule] of (versions[of] ?? []).entries()) {
      const compiled = server(of).policy.rules[slot];
      if (!compiled || (compiled.effect === "alert") !== alerting) continue;
      const trace = [...history, step].filter(
        ({ thread }) => compiled.scope === "principal" || thread === step.thread,
      );
      const reference = fires(compiled, trace, [...new Set([...VALUES, ...PATHS])]);
      comparisons.push({ rule, guard: fired.includes(compiled.name), reference, trace });
    }
  }

  async function happened(step: Step, of = version): Promise<void> {
    // Reading the journal first writes the entries that wait for the next write.
    await server(of).audit("ann", { limit: 1 });
    compare(step, true, alerts, of);
    history.push(step);
    alerts = [];
  }

  async function end({ admission, step, result, version: of }: (typeof running)[number], kind: Ending) {
    if (kind === "done") await admission.show(result);
    await admission[kind]();
    await happened({ ...step, kind, time, of: step, result: kind === "done" ? result : undefined }, of);
  }

  for (const each of acts) {
    if ("wait" in each) time += each.wait;
    else if ("version" in each) version = each.version;
    else if ("restart" in each) {
      await servers.get(version)?.close();
      servers.delete(version);
      running = running.filter((call) => call.version !== version);
    } else if ("end" in each) {
      for (const call of running.splice(each.end % running.length, 1)) await end(call, each.ending);
    } else {
      const thread = server(version).thread("ann", each.thread);
      const blank = { time, thread: each.thread, name: undefined, fields: undefined, needs: [] };
      if ("emit" in each) {
        await thread.emit(each.emit, each.fields);
        await happened({ ...blank, kind: "emitted", name: each.emit, fields: each.fields });
      } else if ("item" in each) {
        const step: Step = { ...blank, kind: "admitted", needs: [atomsOf(each.item)] };
        const [verdict] = await thread.admitItems("page", [each.item], (need) => need);
        compare(step, false, verdict?.rules ?? []);
        if (verdict?.allowed) await happened(step);
      } else {
        const { call: name, args, result, ending } = each;
        const step: Step = { ...blank, kind: "admitted", name, fields: args, needs: args.needs.map(atomsOf) };
        const admission = await thread.admit(name, args).catch((error) => {
          if (error instanceof DeniedError && error.decision.rules.length) return error;
          throw error;
        });
        compare(step, false, admission.decision.rules);
        if (admission instanceof DeniedError) await happened({ ...step, kind: "denied" });
        else {
          await happened(step);
          const call = { admission, step, result, version };
          if (ending) await end(call, ending);
          else running.push(call);
        }
      }
    }
  }
  for (const guard of servers.values()) await guard.close();
  return { steps: history.length, comparisons };
}
