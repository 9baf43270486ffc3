import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { pathsOfDays } from "../../src/days.ts";
import type { NodeView, Trees } from "../../src/wire.ts";
import { DateField, Segments } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { Failure } from "../parts/states.tsx";

interface Step {
  readonly node: NodeView;
  readonly value: string;
}

interface Walk {
  readonly app: Trees["apps"][number] | undefined;
  readonly action: string;
  readonly steps: readonly Step[];
  /** For a calendar, in place of steps. */
  readonly from?: string;
  readonly to?: string;
}

/** A name is taken as it is typed, and never as syntax. Numbers and paths keep their ranges and wildcards. */
function printValue({ node, value }: Step): string {
  const typed = value.trim();
  if (!typed) return "?";
  // A * is left bare, so that the server says that it is no wildcard.
  const isName = (node.kind === "text" && !typed.includes("*")) || node.kind === "oneOf";
  const literal = isName || /[()"]/.test(typed);
  return literal ? JSON.stringify(typed) : typed;
}

function print({ app, action, steps, from, to }: Walk): string {
  if (from && to && !steps.length)
    return pathsOfDays(from, to)
      .map((path) => `${action} ${app?.name}:${path}`)
      .join("\n");
  const spec = steps.map((step) => `${step.node.name}(${printValue(step)})`).join("::");
  return app && spec ? `${action} ${app.name}:${spec}` : "";
}

/** Writes a permission by going down an app's resource tree. */
export function TreeWalk({ trees, onChange }: { trees: Trees; onChange: (text: string) => void }) {
  const start = (app: Walk["app"]): Walk => ({ app, action: app?.actions[0] ?? "", steps: [] });
  const [walk, setWalk] = useState(start(trees.apps[0]));
  const { app, action, steps, from = "", to = "" } = walk;
  if (!app) return <p>The guard has no apps.</p>;
  const children = (steps.at(-1)?.node ?? app).children.flatMap((at) => trees.nodes[at] ?? []);

  function move(next: Walk): void {
    setWalk(next);
    onChange(print(next));
  }

  return (
    <>
      <div class="toolbar">
        <label class="inline">
          <span>App</span>
          <select
            value={app.name}
            onChange={(event) => move(start(trees.apps[event.currentTarget.selectedIndex]))}
          >
            {trees.apps.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <Segments
          label="Action"
          options={app.actions}
          value={action}
          onChange={(to) => move({ ...walk, action: to })}
        />
      </div>
      {app.description && <small>{app.description}</small>}
      {app.isCalendar && !steps.length && (
        <>
          <div class="toolbar">
            <DateField label="From" value={from} onChange={(day) => move({ ...walk, from: day })} />
            <DateField label="To" value={to} onChange={(day) => move({ ...walk, to: day })} />
            <small>Both days are included.</small>
          </div>
          <Failure error={to && to < from ? "The last day is before the first." : undefined} />
        </>
      )}
      {steps.map((step, at) => (
        <StepField
          key={`${at} ${step.node.name}`}
          step={step}
          onChange={(value) => move({ ...walk, steps: steps.with(at, { ...step, value }) })}
          onRemove={() => move({ ...walk, steps: steps.slice(0, at) })}
        />
      ))}
      {children.length > 0 && (
        <div class="toolbar">
          <small>
            {steps.length
              ? "Narrow it by"
              : app.isCalendar
                ? "Or, for days or hours that repeat, start with"
                : "Start with"}
          </small>
          {children.map((node) => (
            <button
              key={node.name}
              type="button"
              onClick={() => move({ ...walk, steps: [...steps, { node, value: "" }] })}
            >
              <Icon name="plus" /> {node.name}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function StepField(props: { step: Step; onChange: (value: string) => void; onRemove: () => void }) {
  const { node, value } = props.step;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const range = node.kind === "integer" || node.kind === "decimal" ? ", or a range such as 1..5" : "";
  return (
    <div class="step">
      <label for={id}>{node.name}</label>
      <input
        id={id}
        ref={input}
        list={`${id}-values`}
        placeholder="Any"
        value={value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      <button type="button" class="quiet" aria-label={`Remove ${node.name}`} onClick={props.onRemove}>
        <Icon name="close" />
      </button>
      <small>{node.description ?? `Takes ${node.expected}${range}.`}</small>
      <datalist id={`${id}-values`}>
        {node.suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
    </div>
  );
}
