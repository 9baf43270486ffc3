import {
  type App,
  defineApp,
  type Leaf,
  type NodeOptions,
  type NodeSpec,
  type Splits,
  segments,
} from "@ac4a/core";
import { addressSyntax, splitRecipients } from "./address.ts";

export type MailApp = App<"send", { To: NodeSpec<string | readonly string[], Leaf> & Splits }>;

/**
 * Outgoing mail, with one need for each recipient.
 *
 * @example
 * const tools = { send_mail: ["send Mail:To($to)", "send Mail:To($cc?)"] };
 */
export function mailApp(): MailApp {
  const To = segments({
    syntax: { ...addressSyntax, split: splitRecipients },
    description: "A recipient, or everyone at a domain",
    examples: ["ann@example.com", "*@example.com"],
  });
  return defineApp("Mail", { description: "Outgoing mail", actions: ["send"], resources: { To } });
}

/**
 * A node for your own app whose values are one address each, with the wildcards of `mailApp`.
 *
 * @example
 * const resources = { From: mailAddress(), File: text({ children: { With: mailAddress() } }) };
 */
export function mailAddress<C extends Readonly<Record<string, NodeSpec>> = Leaf>(
  options?: NodeOptions<C>,
): NodeSpec<string, NoInfer<C>> {
  return segments({ ...options, syntax: addressSyntax });
}
