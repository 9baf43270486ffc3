import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";

/**
 * Where a call stands while the client answers a question. It travels as `requestState`, and is not signed: the guard
 * binds an answer to its principal, thread and call, and takes it once, so any gateway on the same store can go on.
 */
export interface Place {
  readonly pause: string;
  /** The guard asked, with this request. Otherwise the server did. */
  readonly request?: string | undefined;
  /** The server's own `requestState`. */
  readonly inner?: string | undefined;
}

export function writePlace(place: Place): string {
  return JSON.stringify(place);
}

export function readPlace(state: unknown): Place | undefined {
  if (state === undefined) return undefined;
  try {
    const { pause, request, inner } = JSON.parse(state as string);
    if ([pause, request ?? "", inner ?? ""].every((each) => typeof each === "string"))
      return { pause, request: request ?? undefined, inner: inner ?? undefined };
  } catch {
    // It is refused below.
  }
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, "Invalid requestState");
}
