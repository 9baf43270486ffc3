import type { Guard } from "@ac4a/core";
import type { Conversation } from "@ac4a/core/adapter";
import type { ClientCapabilities, ServerContext } from "@modelcontextprotocol/server";
import type { Pins } from "../pins.ts";
import type { Fleet } from "../upstream/fleet.ts";

/** One request of a client's, with all that it takes to serve it. */
export interface Visit {
  readonly guard: Guard;
  readonly conversation: Conversation;
  readonly fleet: Fleet;
  readonly pins: Pins;
  readonly request: ServerContext["mcpReq"];
  readonly capabilities: ClientCapabilities;
  /** A client of revision 2025-11-25 or earlier is asked in the middle of its request. */
  readonly isOld: boolean;
}

/** These go to the guard as calls of a tool with the method's name, and are offered only if that has a signature. */
export const CHECKED_METHODS = ["resources/read", "prompts/get", "completion/complete"] as const;

export function offers(guard: Guard, method: (typeof CHECKED_METHODS)[number]): boolean {
  return guard.signatures.some(({ name }) => name === method);
}
