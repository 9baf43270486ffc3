import { visible } from "@ac4a/core/visible";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Picture, Point } from "../../src/wire.ts";

const kindOf = (fires: boolean) => (fires ? "fires" : "plain");

/** The point `distance` along the way from one to another. */
function toward(from: Point, to: Point, distance: number): Point {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** A smooth line from the rim of one state to the rim of another. */
function curve(points: readonly Point[], radius: number): string {
  const bends = points.slice(1, -1);
  const start = toward(points[0] as Point, points[1] as Point, radius);
  const end = toward(points.at(-1) as Point, points.at(-2) as Point, radius + 3);
  const pieces = bends.map(({ x, y }, at) => {
    const next = bends[at + 1];
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `Q${x} ${y} ${end.x} ${end.y}`;
  });
  return `M${start.x} ${start.y}${pieces.join("")}`;
}

export function Automaton({ picture, state, fired }: { picture: Picture; state?: number; fired: string }) {
  const { width, height, top, radius, states, arrows } = picture;
  const id = useId();
  const now = state === undefined ? "The current state is in doubt." : `Now in state ${state}.`;
  const steps = arrows.map(
    ({ from, to, lines, fires }) => `In ${from}, ${lines.join(" ")} ${fires ? fired : `leads to ${to}`}.`,
  );
  const start = states[0] as Point;
  const frame = useRef<HTMLDivElement>(null);
  const share = (states[state ?? 0] ?? start).x / width;
  // A drawing that is wider than the screen shows its current state.
  useEffect(() => {
    const element = frame.current;
    element?.scrollTo({ left: element.scrollWidth * share - element.clientWidth / 2 });
  }, [share]);
  return (
    <figure class="automaton">
      <div ref={frame}>
        <svg
          viewBox={`0 ${top} ${width} ${height}`}
          style={{ maxWidth: `${width}px`, minWidth: `${width * 0.8}px` }}
          role="img"
          aria-label={visible([now, ...steps].join(" "))}
        >
          {["plain", "fires"].map((kind) => (
            <marker
              key={kind}
              id={id + kind}
              class={kind}
              refX="7"
              refY="4"
              markerWidth="9"
              markerHeight="8"
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0 0L9 4L0 8z" />
            </marker>
          ))}
          <path class="arrow" d={`M${start.x - radius - 26} ${start.y}h23`} marker-end={`url(#${id}plain)`} />
          {arrows.map(({ from, to, fires, points }) => (
            <path
              key={`${from} ${to} ${fires}`}
              class={`arrow ${kindOf(fires)}`}
              d={curve(points, radius)}
              marker-end={`url(#${id}${kindOf(fires)})`}
            />
          ))}
          {arrows.map(({ fires, lines, x, y, width, height }) => (
            <g key={`${x} ${y}`} class={kindOf(fires)}>
              <rect x={x - width / 2} y={y - height / 2} width={width} height={height} />
              {lines.map((line, at) => (
                <text key={line} x={x} y={y + (at - (lines.length - 1) / 2) * 15}>
                  {visible(line)}
                </text>
              ))}
            </g>
          ))}
          {states.map(({ x, y }, at) => (
            <g key={`${x} ${y}`} class={at === state ? "state current" : "state"}>
              <circle cx={x} cy={y} r={radius} />
              <text x={x} y={y}>
                {at}
              </text>
            </g>
          ))}
        </svg>
      </div>
      <figcaption class="meta">
        <span class="key current">{now}</span>
        <span class="key fires">A step on a dashed arrow {fired}.</span>
        <span>Any other step changes nothing.</span>
      </figcaption>
    </figure>
  );
}
