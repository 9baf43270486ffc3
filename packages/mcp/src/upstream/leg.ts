import type { ClientCapabilities, Progress } from "@modelcontextprotocol/server";

/** One trip to a server. A call has a further leg for each time that the server asks something. */
export interface Leg {
  /** The same for all legs of a call, and for no other call. */
  readonly call: string;
  /** It follows a question of the server's. */
  readonly isLater: boolean;
  readonly requestState?: string | undefined;
  readonly inputResponses?: Readonly<Record<string, unknown>> | undefined;
  /** What the server may ask the client. */
  readonly capabilities: Pick<ClientCapabilities, "elicitation" | "sampling">;
  readonly signal: AbortSignal;
  readonly onprogress?: ((progress: Progress) => void) | undefined;
}
