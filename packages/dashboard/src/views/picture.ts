import { type Automaton, arrowsOf, type Rule } from "@ac4a/core/policy";
import { Graph, layout } from "@dagrejs/dagre";
import type { Picture, Point } from "../wire.ts";

const MOST_STATES = 24;
const MOST_ARROWS = 96;
const RADIUS = 20;
const MARGIN = 16;
/** Of a label's monospaced text, in pixels. */
const [CHARACTER, LINE] = [7, 15];
const LINES = /\S.{0,33}(?=\s|$)|\S+/g;

/** Lays an automaton out from left to right, or says why it is not drawn. */
export function drawAutomaton(automaton: Automaton, effect: Rule["effect"]): Picture | string {
  const tooLarge = `Its automaton has ${automaton.next.length} states, and is too large to draw.`;
  if (automaton.next.length > MOST_STATES) return tooLarge;
  const arrows = arrowsOf(automaton, effect).map(({ label, ...ends }) => ({ ...ends, ...setLabel(label) }));
  if (arrows.length > MOST_ARROWS) return tooLarge;

  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", marginx: 36, ranksep: 36, nodesep: 28, edgesep: 16 });
  const loopOf = (state: number) => arrows.find(({ from, to }) => from === state && to === state);
  for (const state of automaton.next.keys()) {
    // dagre's own loops are shapeless, so a state takes up the room for one above it.
    const { width, height } = loopOf(state) ?? { width: 0, height: -2 * RADIUS };
    graph.setNode(String(state), { width: Math.max(2 * RADIUS, width), height: 2 * (3 * RADIUS + height) });
  }
  for (const [at, { from, to, width, height }] of arrows.entries()) {
    if (from !== to) graph.setEdge(String(from), String(to), { width, height, labelpos: "c" }, String(at));
  }
  layout(graph);

  const centre = (state: number) => {
    const { x = 0, y = 0 } = graph.node(String(state));
    return { x, y };
  };
  const states = [...automaton.next.keys()].map(centre);
  const drawn = arrows.map((arrow, at) => {
    const [from, to] = [centre(arrow.from), centre(arrow.to)];
    if (arrow.from === arrow.to) {
      const points = [-1, 1].map((side) => ({ x: from.x + side * 1.3 * RADIUS, y: from.y - 2.7 * RADIUS }));
      const y = from.y - 3 * RADIUS - arrow.height / 2;
      return { ...arrow, x: from.x, y, points: [from, ...points, to] };
    }
    const { x = 0, y = 0, points = [] } = graph.edge(String(arrow.from), String(arrow.to), String(at));
    // A curve only comes near a bend, so the label's becomes two, and the line runs straight through it.
    const half = (Math.sign(to.x - from.x) * arrow.width) / 2;
    const bends = points.slice(1, -1).flatMap((bend: Point) =>
      bend.x === x
        ? [
            { x: x - half, y },
            { x: x + half, y },
          ]
        : bend,
    );
    return { ...arrow, x, y, points: [from, ...bends, to] };
  });

  // The room that was kept below each loop's state is cut off again.
  const reach = [
    ...states.flatMap(({ y }) => [y - RADIUS, y + RADIUS]),
    ...drawn.flatMap(({ y, height }) => [y - height / 2, y + height / 2]),
    ...drawn.flatMap(({ points }) => points.map(({ y }) => y)),
  ];
  const top = Math.min(...reach) - MARGIN;
  const height = Math.max(...reach) + MARGIN - top;
  return { top, width: graph.graph().width ?? 0, height, radius: RADIUS, states, arrows: drawn };
}

function setLabel(label: string) {
  const lines = label.match(LINES) ?? [label];
  return {
    lines,
    width: Math.max(...lines.map(({ length }) => length)) * CHARACTER + 6,
    height: lines.length * LINE + 4,
  };
}
