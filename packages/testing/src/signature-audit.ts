import { type Guard, PermissionSet, type Routes } from "@ac4a/core";
import { RouteTable } from "@ac4a/core/internal";
import type { MockNetwork } from "./network.ts";

export interface AuditedCall {
  readonly guard: Guard;
  /** What each request of the API needs. */
  readonly routes: Routes;
  /** `mockNetwork(...)`, or `{ server }` with your own msw server. */
  readonly network: Pick<MockNetwork, "server">;
  readonly tool: string;
  readonly args: unknown;
  /** Runs the tool itself, unguarded, with those arguments. */
  readonly execute: () => unknown;
  readonly context?: object;
}

/**
 * Runs a tool, maps the requests that it really made through the routes, and throws unless the needs that its
 * signature declares cover theirs. Gives those requests, as `GET https://…`.
 */
export async function auditSignature(call: AuditedCall): Promise<string[]> {
  const { guard, routes, network, tool, args, execute, context } = call;
  const table = new RouteTable(guard.catalog, routes);
  const thread = guard.thread("signature-audit", "signature-audit", { context });
  const declared = await thread.check(tool, args);
  if (isUnmapped(declared.code)) throw new Error(declared.reason, { cause: declared.cause });

  const made: Request[] = [];
  const note = ({ request }: { request: Request }) => void made.push(request.clone());
  network.server.events.on("request:start", note);
  try {
    await execute();
  } finally {
    network.server.events.removeListener("request:start", note);
  }
  if (!made.length) throw new Error(`${tool} made no request, so there is nothing to audit.`);

  const held = new PermissionSet(guard.catalog, declared.needs.map(String));
  const faults: string[] = [];
  for (const request of made) {
    const { method, url, headers } = request;
    const routed = await table.route({
      method,
      url,
      headers,
      body: new Uint8Array(await request.arrayBuffer()),
    });
    const { code, needs, reason } = await thread.check(routed.tool, routed.args, {
      signature: routed.signature,
    });
    const missing = held.missing(needs);
    if (isUnmapped(code)) faults.push(`${method} ${url} cannot be mapped. ${reason}`);
    else if (missing.length) faults.push(`${method} ${url} needs ${missing.join(", ")}`);
  }
  if (faults.length)
    throw new Error(`${tool} declares ${declared.needs.join(", ") || "nothing"}, but:\n${faults.join("\n")}`);
  return made.map(({ method, url }) => `${method} ${url}`);
}

function isUnmapped(code: string | undefined): boolean {
  return code === "unknown-tool" || code === "invalid-arguments" || code === "error";
}
