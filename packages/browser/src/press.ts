import type { Thread } from "@ac4a/core";
import { storedMasked, ToolSignature } from "@ac4a/core/internal";
import type { Frame } from "playwright-core";
import { originOf } from "./observer.ts";
import type { ControlView } from "./page/plan.ts";
import type { Shielded } from "./page/script.ts";
import type { Mapping } from "./site/mapping.ts";
import type { Press } from "./turn/presses.ts";
import { within } from "./within.ts";

const HUNG = 5_000;

/** From the arguments' JSON, which has no secrets. */
function describe(args: unknown): string {
  const { url, control, near, values, fields } = JSON.parse(JSON.stringify(args));
  const details = [values, fields]
    .flatMap(Object.entries)
    .map(([name, value]) => `${name} ${JSON.stringify(value)}`);
  const row = near ? ` in row ${JSON.stringify(near)}` : "";
  return `Use ${JSON.stringify(control)}${row} on ${url}${details.length ? ` with ${details.join(", ")}` : ""}`;
}

/** A press as a call. It throws `Unreadable` if the control's needs cannot be worked out. */
export async function readPress(
  thread: Thread,
  mapping: Mapping,
  frame: Frame,
  view: ControlView,
): Promise<Press> {
  const { key, label, near, fields, isNew } = view;
  const url = (/^https?:/.test(frame.url()) ? frame : frame.page()).url();
  const needs = await mapping.needs("use", key, (await originOf(frame)) ?? "", thread.context);
  const held = Object.entries(fields).map(([name, values]) => [
    name,
    values.length === 1 ? values[0] : values,
  ]);
  const args = { url, control: label, near, values: mapping.values(key), fields: Object.fromEntries(held) };
  async function aftermath() {
    const asked = frame.evaluate(() => (window as unknown as Shielded).__ac4a.confirmation.aftermath);
    return (await within(HUNG, asked).catch(() => undefined))?.value;
  }
  const signature = new ToolSignature(thread.catalog, "page control", { needs, show: describe });
  return { args: storedMasked(args), signature, needs, isNew, aftermath };
}
