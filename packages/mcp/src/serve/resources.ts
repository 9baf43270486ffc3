import {
  type InputRequiredResult,
  isInputRequiredResult,
  type ReadResourceResult,
  type Resource,
} from "@modelcontextprotocol/server";
import { normalUri } from "../upstream/fleet.ts";
import { mayName, objectionTo } from "./embedded.ts";
import { guardedCall, Refusal } from "./guarded-call.ts";
import type { Visit } from "./visit.ts";

/** A resource's name and description are data too, so only those that may be read are listed. */
export async function listResources(visit: Visit): Promise<Resource[]> {
  const all = (await visit.fleet.resources()).map(({ item }) => item);
  const isShown = await Promise.all(all.map(({ uri }) => mayName(visit, uri)));
  return all.filter((_, at) => isShown[at]);
}

export async function readResource(
  visit: Visit,
  given: string,
): Promise<ReadResourceResult | InputRequiredResult> {
  const uri = normalUri(given);
  const result = await guardedCall(visit, {
    tool: "resources/read",
    args: { uri },
    send: async (args, leg) => (await visit.fleet.serverOf(uri)).send("resources/read", args, leg),
  });
  if (isInputRequiredResult(result)) return result;
  const { contents } = result as ReadResourceResult;
  // Reading a folder may give its files.
  for (const other of new Set(contents.map((content) => normalUri(content.uri)))) {
    const objection = other !== uri && (await objectionTo(visit, other));
    if (objection) throw new Refusal(objection);
  }
  return { contents };
}
