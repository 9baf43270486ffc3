import { checkPolicy } from "../language/compile.ts";
import { DECLARATIONS, TOOLS, worldVocabulary } from "./world.ts";

export type Below = (bound: number) => number;

export function pickWith(below: Below) {
  return <T>(...choices: readonly T[]): T => choices[below(choices.length)] as T;
}

/** The text of a random valid rule, less its name. It is drawn from few enough names that its events do happen. */
export function randomRule(below: Below, paths = false): string {
  const pick = pickWith(below);
  const sometimes = (oneIn: number, text: () => string) => (below(oneIn) ? "" : text());
  /** Variables are what makes a rule hard, but many mistakes show without them. */
  const shared = pick([], [], ["$x"], ["$x"], ["$x", "$y"]);
  const kinds = below(paths ? 2 : 4)
    ? ["call", "call", "call", "call", "need", "need", "emitted", "any"]
    : ["need"];
  let locals = 0;

  function event(visible: readonly string[], phase: string, amount?: string): string {
    const [x, y] = ["$x", "$y"].map((name) => (visible.includes(name) && below(5) ? name : undefined));
    const tested = sometimes(6, () => amount ?? `$v${locals++}`);
    const tests = [
      tested && `${tested} ${pick("> 1", "<= 2", ">= 2.5", "< 3", "== 2", "not in [1, 3]")}`,
      x && sometimes(10, () => `${x} ${pick('!= "p"', 'in ["q", 1]')}`),
    ].filter(Boolean);
    const where = tests.length ? ` where ${tests.join(", ")}` : "";
    const n = amount ?? tested;
    const list = (...fields: (string | undefined)[]) =>
      fields.some(Boolean) ? `(${fields.filter(Boolean).join(", ")})` : "";
    const id = x ?? sometimes(6, () => pick('"p"', '"q"'));
    switch (pick(...kinds)) {
      case "any":
        if (phase && !amount) return "any";
        return event(visible, phase, amount);
      case "emitted":
        if (!phase) return event(visible, phase, amount);
        if (n || y || below(2)) return `e${list(id && `id: ${id}`, y && `to: ${y}`, n && `n: ${n}`)}${where}`;
        return `f${list(id && `id: ${id}`)}${where}`;
      case "need": {
        if (paths && !n && below(4))
          return `${phase.trimStart()}${pick("read", "write")} Disk:Path(${x ?? pick("?", "p", "d", "d/e")})${where}`;
        const pin = y ? `::Pin(${y})` : sometimes(5, () => `::Pin(${pick("?", "p")})`);
        const except = sometimes(4, () => ` except Vault:Item(${pick("p", "q|1", "?)::Pin(q")})`);
        const slot = `Box:Slot(${n || pick("?", "2", "1..2", "3..")})${x ? `::Tag(${x})` : ""}`;
        const item = `Vault:Item(${x ?? pick("?", "?", "p", "p|q")})${pin}${except}`;
        return `${phase.trimStart()}${n || !below(4) ? `read ${slot}` : `${pick("read", "write")} ${item}`}${where}`;
      }
      default: {
        const prefix = sometimes(6, () => "rows[*].");
        const fields = list(id && `${prefix}id: ${id}`, y && `to: ${y}`, n && `${prefix}n: ${n}`);
        const arrow = phase === "done " && fields && !below(3) ? " -> " : "";
        return `${phase.trimStart()}call ${pick(...TOOLS, ...TOOLS, "?")}${arrow}${fields}${where}`;
      }
    }
  }

  /** A space is no word, where observable events are allowed too. */
  const anyPhase = () => pick(" ", " ", " ", " ", " ", "done ", "done ", "failed ", "denied ");
  const boundBy = (text: string) => shared.filter((name) => text.includes(name));

  function anchor(
    visible: readonly string[],
    depth: number,
    amount?: string,
  ): [text: string, bound: string[]] {
    const phase = anyPhase();
    const main = event(visible, phase, amount);
    if (!depth || below(4)) return [main, boundBy(main)];
    return [
      `(${main} ${pick("when", "unless")} ${condition(boundBy(main), phase, depth - 1)})`,
      boundBy(main),
    ];
  }

  function past(visible: readonly string[], depth: number, amount?: string): string {
    const [main, bound] = anchor(visible, depth, amount);
    const since = sometimes(3, () => ` since ${anchor(bound, depth)[0]}`);
    return main + since + sometimes(3, () => ` within ${pick(2, 5, 10)}s`);
  }

  function condition(visible: readonly string[], phase: string, depth: number): string {
    const compare = pick(">", ">", ">=", "<", "<=");
    const inner = () => condition(visible, phase, depth - 1);
    const amount = `$v${locals++}`;
    return pick(
      () => `seen ${past(visible, depth)}`,
      () => `seen ${past(visible, depth)}`,
      () => `count ${past(visible, depth)} ${compare} ${pick(1, 2, 3)}`,
      () => `sum ${amount} of ${past(visible, depth, amount)} ${compare} ${pick(0.3, 3, 6)}`,
      () => (below(3) ? `not seen ${past(visible, depth)}` : event(visible, phase)),
      () => (depth ? `${pick("", "not ")}(${inner()} ${pick("and", "or")} ${inner()})` : "seen any"),
    )();
  }

  const effect = pick("forbid", "forbid", "forbid", "ask", "alert");
  const phase = effect === "alert" ? anyPhase() : "";
  const head = event(shared, phase);
  const tail = below(20)
    ? ` ${pick("when", "when", "unless")} ${condition(boundBy(head), phase, pick(0, 1, 2))}`
    : "";
  const rule = `per ${pick("thread", "principal")}: ${effect} ${head}${tail}`;
  return checkPolicy(`${DECLARATIONS}\nrule r ${rule}`, worldVocabulary).policy
    ? rule
    : randomRule(below, paths);
}
