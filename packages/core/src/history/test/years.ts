import { expect, vi } from "vitest";
import { DeniedError, type Store, StoreError } from "../../index.ts";
import { type Below, pickWith } from "../../policy/test/random-rules.ts";
import { type Server, sizeOf, startServer } from "./years-fleet.ts";
import { AGES, DAY, type Happening, HOUR, MINUTE, type Moment, RULES, verdicts } from "./years-model.ts";

const START = Date.UTC(2026, 0, 1);
const YEAR = 365 * DAY;
const ORGS: Record<string, string> = { ann: "acme", bob: "acme", eve: "evil" };
const TRIGGERS = /forbid call (\w+)/;
const GRANT_LIFE = 6 * DAY;

/** Two years of use of two servers, held to the reference at every call. Every four weeks, `batch` new values are entered. */
export async function liveTwoYears(store: Store, below: Below, batch: number) {
  const pick = pickWith(below);
  const history: Happening[] = [];
  const met = { exact: 0, fired: 0, excused: 0, readsByKey: 0 };
  const sizes: Awaited<ReturnType<typeof sizeOf>>[] = [];
  const now = { time: START, ahead: 0, behind: 0 };
  /** A journal makes up for a step back by the end of the night, so steps carry the sum as of the morning. */
  let behindAtDawn = 0;
  let [day, leaps] = [0, 0];
  /** The second server still has the policy from before the latest deploy. */
  let isRolling = false;
  const stamp = (): Moment => ({ ...now, behind: behindAtDawn });
  const clock = () => now.time + now.ahead - now.behind - (leaps * (leaps + 1) * YEAR) / 2;

  const names = Object.keys(RULES);
  const deployed = new Map(names.map((name) => [name, { form: 0, bound: 3, editedAt: -Infinity }]));
  const allowances = new Map<string, Moment & { id: string; uses: number }>();
  const textOf = (name: string) => {
    const { form = 0, bound } = deployed.get(name) ?? {};
    return `rule ${name} ${RULES[name]?.forms[form]?.replace("#", String(bound))}`;
  };
  const start = () =>
    startServer(store, ["event spoke", ...names.map(textOf)].join("\n"), clock, (_, wanted) => {
      met.readsByKey += wanted.filter((each) => "keys" in each).length;
    });
  const servers: [Server, Server] = [start(), start()];

  async function restart(at: 0 | 1, isKilled = false): Promise<void> {
    if (isKilled) servers[at].link = "dead";
    await servers[at].guard.close();
    servers[at] = start();
  }

  function happening(principal: string, chat: string, name: string, fields?: object): Happening {
    const place = { principal, org: ORGS[principal] as string, thread: `${principal}'s ${chat}` };
    return { ...place, ...stamp(), kind: "admitted", name, fields, needs: [] };
  }

  const threadOf = ({ guard }: Server, { principal, thread, org }: Happening) =>
    guard.thread(principal, thread, { context: { org } });

  function compare({ guard }: Server, step: Happening, fired: readonly string[]): void {
    for (const rule of guard.policy.rules) {
      const { forms = [], window = 0 } = RULES[rule.name] ?? {};
      if (TRIGGERS.exec(forms[0] ?? "")?.[1] !== step.name) continue;
      const possible = verdicts(rule, history, { ...step, ...now });
      const fires = fired.includes(rule.name);
      // What the earlier form did not keep is lacking until it has left the window. That form runs on until night.
      const mayLack = now.time - (deployed.get(rule.name)?.editedAt ?? 0) < window + DAY;
      if (!possible.includes(fires) && !(fires && mayLack))
        expect.fail(
          `Day ${day}: ${rule.name} ${fires ? "fires" : "does not fire"} at ${JSON.stringify(step)}`,
        );
      if (possible.includes(!fires)) met.excused++;
      else met.exact++;
      if (fires) met.fired++;
    }
  }

  function compareGrant({ org }: Happening, isAllowed: boolean): void {
    const held = allowances.get(org);
    const possible = Object.values(AGES).map((ageOf) => !!held?.uses && ageOf(held, now) < GRANT_LIFE);
    expect(possible, `Day ${day}: the grant of ${org}`).toContain(isAllowed);
    if (held && isAllowed) held.uses--;
  }

  async function call(step: Happening, mishap = below(100)): Promise<void> {
    const at = pick<0 | 1>(0, 1);
    const server = servers[at];
    const admit = () => threadOf(server, step).admit(step.name as string, step.fields);
    if (mishap === 0) {
      server.link = "down";
      await expect(admit()).rejects.toThrow(StoreError);
    }
    server.link = mishap === 1 ? "losing an answer" : "up";
    const admission = await admit().catch((error) =>
      error instanceof DeniedError ? error : Promise.reject(error),
    );
    server.link = "up";
    compare(server, step, admission.decision.rules);
    if (step.name === "buy") compareGrant(step, admission.decision.allowed);
    if (admission instanceof DeniedError)
      return void (await server.guard.audit(step.principal, { limit: 1 }));
    history.push(step);
    if (mishap > 95) return restart(at, true);
    const isCutOff = mishap > 92 && step.name === "pay";
    const kind = pick("done", "done", "failed") as "done" | "failed";
    if (isCutOff) server.link = "down";
    await admission[kind]();
    server.link = "up";
    const latest = () => server.guard.audit(step.principal, { first: "newest", limit: 1 });
    await vi.waitFor(async () => expect((await latest()).entries).toMatchObject([{ kind }]), 30_000);
    history.push({ ...step, kind, of: step });
  }

  async function act(): Promise<void> {
    const [principal, server] = [pick("ann", "ann", "bob", "eve"), pick(...servers)];
    const chat = pick("main", `day ${day}`, `day ${day}`);
    const step = (name: string, fields = {}) => happening(principal, chat, name, fields);
    const roll = below(100);
    if (roll < 40)
      return call(step("pay", { amount: 10 * (1 + below(20)), to: pick("p", "q"), id: pick("x", "y") }));
    if (roll < 52) return call(step("mail"));
    if (roll < 57) return call(step("post"));
    if (roll < 70)
      return call(step("approve", { id: `n${Math.floor((day / 28 - 3) * batch) + below(5 * batch)}` }));
    if (roll < 80) return call(step("buy", { item: "tea" }));
    if (roll < 83) {
      const { org } = step("buy");
      const [old, uses] = [allowances.get(org), 1 + below(3)];
      if (old) await server.guard.revoke({ org }, old.id);
      const { id } = await server.guard.grant({ org }, "buy Shop:Item(tea)", { uses, expiresIn: GRANT_LIFE });
      return void allowances.set(org, { ...stamp(), id, uses });
    }
    if (roll < 86) {
      const { thread } = step("look");
      return void (await server.guard.grant(principal, `read Shop:Item(${day})`, {
        thread,
        expiresIn: "1h",
      }));
    }
    if (roll < 88) return call(step("open"));
    const spoke: Happening = { ...step("spoke"), kind: "emitted" };
    await threadOf(server, spoke).emit("spoke");
    history.push(spoke);
  }

  async function disturb(): Promise<void> {
    const roll = below(400);
    if (roll < 6) {
      const name = pick(...names);
      const old = deployed.get(name);
      const form = below(RULES[name]?.forms.length ?? 1);
      deployed.set(name, {
        form,
        bound: 2 + below(4),
        editedAt: form === old?.form ? old.editedAt : now.time,
      });
      await restart(0);
      isRolling = true;
    } else if (roll < 9) now.ahead += pick(MINUTE, HOUR, 2 * HOUR);
    else if (roll < 14) now.behind += pick(5_000, MINUTE, 20 * MINUTE, HOUR, 2 * HOUR);
    else if (roll < 16) await pick(...servers).guard.prune({ before: clock() });
    else if (roll === 16 && !below(2)) {
      // One call sees a clock that is years ahead, and further than any before.
      now.ahead += (leaps + 1) * YEAR;
      await call(happening(pick("ann", "bob", "eve"), "main", "ping"), 50);
      leaps++;
    }
  }

  for (let round = 0; day < 730; day += [1, 2, 4, 7][round++ % 4] as number) {
    now.time = START + day * DAY;
    behindAtDawn = now.behind;
    if (round % 8 === 0) {
      const ids = Array.from({ length: 1.5 * batch }, (_, at) => `n${(day / 28) * batch + at}`);
      await call(happening("ann", "main", "enter", { ids }));
    }
    for (let count = 0; count < 12; count++) {
      now.time += pick(1_000, MINUTE + 1_000, 7 * MINUTE, 41 * MINUTE);
      await disturb();
      await act();
    }
    if (isRolling) await restart(1);
    isRolling = false;
    const { guard } = pick(...servers);
    for (const { name, kind, principal, thread } of history.slice(-30))
      if (name === "open" && kind === "admitted" && thread.endsWith(`day ${day}`))
        await guard.endThread(principal, thread);
    if (round % 8 === 7) {
      await guard.prune({ before: clock() - 30 * DAY });
      sizes.push(await sizeOf(store));
    }
  }
  for (const { guard } of servers) await guard.close();
  return { met, sizes };
}

/** Holds a run to what agreement would mean little without, and to a store that has stopped growing. */
export function expectSteady({ met, sizes }: Awaited<ReturnType<typeof liveTwoYears>>): void {
  expect(met.exact / (met.exact + met.excused)).toBeGreaterThan(0.8);
  expect(met.fired / met.exact).toBeGreaterThan(0.1);
  for (const what of ["entries", "rows"] as const) {
    const counts = sizes.map((size) => size[what]);
    // The first year's peak against the last months' median, since an edited rule's old state stays for a month.
    const [early, late] = [Math.max(...counts.slice(0, 13)), counts.slice(-5).sort((a, b) => a - b)[2]];
    expect(late, `${what}: ${counts}`).toBeLessThan(1.25 * early);
  }
}
