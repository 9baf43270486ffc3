import type { Guard, PendingRequest } from "@ac4a/core";
import { HTTPException } from "hono/http-exception";
import { sees, type Viewer } from "./viewer.ts";

const KEPT = 10_000;

/** Finds a request for a viewer. The store forgets the groups of one that has ended, so the latest are kept here. */
export class RequestGate {
  readonly #guard: Guard;
  readonly #met = new Map<string, Pick<PendingRequest, "principal" | "groups">>();

  constructor(guard: Guard) {
    this.#guard = guard;
  }

  note(requests: readonly Pick<PendingRequest, "id" | "principal" | "groups">[]): void {
    for (const { id, principal, groups } of requests) if (groups) this.#met.set(id, { principal, groups });
    for (const id of this.#met.keys()) if (this.#met.size > KEPT) this.#met.delete(id);
  }

  /** The request, if it still waits. One of another tenant's is refused in the same words as one that never was. */
  async open(viewer: Viewer, principal: string, id: string): Promise<PendingRequest | undefined> {
    const waiting = (await this.#guard.requests(principal)).find((request) => request.id === id);
    if (waiting) this.note([waiting]);
    const met = this.#met.get(id);
    if (sees(viewer, met?.principal === principal ? met : { principal })) return waiting;
    throw new HTTPException(403, { message: "No such request is yours to answer." });
  }
}
