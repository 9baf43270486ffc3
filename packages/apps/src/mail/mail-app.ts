import { type App, defineApp, type Leaf, type NodeSpec, type Splits, segments } from "@ac4a/core";
import { addressSyntax } from "./address.ts";

export type MailApp = App<"send", { To: NodeSpec<string, Leaf> & Splits }>;

/**
 * Outgoing mail, with one need for each recipient.
 *
 * @example
 * const tools = { send_mail: ["send Mail:To($to)", "send Mail:To($cc?)"] };
 */
export function mailApp(): MailApp {
  const To = segments({
    syntax: addressSyntax,
    description: "A recipient, or everyone at a domain",
    examples: ["ann@example.com", "*@example.com"],
  });
  return defineApp("Mail", { description: "Outgoing mail", actions: ["send"], resources: { To } });
}
