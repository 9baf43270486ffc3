import { pagesAt } from "./address.ts";
import { Confirmation } from "./confirmation.ts";
import { Gate } from "./gate.ts";
import { Leftovers } from "./leftovers.ts";
import type { PagePlan } from "./plan.ts";
import { Reader } from "./reader.ts";
import { Shield } from "./shield.ts";
import { Veil } from "./veil.ts";

/** The binding through which a page asks whether a control may be used. */
export const PRESS = "__ac4aPress";

/** A page's window, once the script has run. */
export interface Shielded {
  readonly __ac4a: Shield;
}

/** The script that runs in every document before the document's own. */
export function shieldScript(plans: readonly PagePlan[]): string {
  return `if (!Object.hasOwn(window, "__ac4a")) {
    const reader = new (${Reader})(${JSON.stringify(plans)}, ${pagesAt}, new (${Leftovers})());
    const confirmation = new (${Confirmation})(reader);
    const gate = new (${Gate})(reader, confirmation, async (view) => window.${PRESS}(view));
    const shield = new (${Shield})(reader, new (${Veil})(reader), gate, confirmation);
    Object.defineProperty(window, "__ac4a", { value: shield });
  }`;
}
