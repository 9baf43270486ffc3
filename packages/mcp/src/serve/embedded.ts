// A tool or a prompt can hand over a resource that `resources/read` would refuse, so each is checked as such a read.
import type { ContentBlock } from "@modelcontextprotocol/server";
import { normalUri } from "../upstream/fleet.ts";
import { offers, type Visit } from "./visit.ts";

const READ = "resources/read";
const WITHHELD = "A resource was withheld here for lack of permission. Tell the user.";

export const isResource = ({ type }: ContentBlock) => type === "resource" || type === "resource_link";

/** Whether a resource may be named. That uses nothing up. */
export async function mayName({ guard, conversation }: Visit, uri: string): Promise<boolean> {
  if (!offers(guard, READ)) return false;
  const checking = conversation.thread.check(READ, { uri: normalUri(uri) });
  return checking.then(
    ({ allowed }) => allowed,
    () => false,
  );
}

/** Admits the showing of a resource's contents. Gives nothing if they may be shown, and otherwise why not. */
export async function objectionTo({ guard, conversation }: Visit, uri: string): Promise<string | undefined> {
  if (!offers(guard, READ)) return `${WITHHELD} The guard has no signature for "${READ}".`;
  const outcome = await conversation.admit({ tool: READ, args: { uri: normalUri(uri) } });
  if (outcome.state !== "admitted") return `${WITHHELD} ${outcome.decision?.reason ?? ""}`;
  await outcome.admission.done();
  return undefined;
}

/** The block itself, or text in its place. */
export async function checkBlock(visit: Visit, block: ContentBlock): Promise<ContentBlock> {
  let text: string | undefined;
  if (block.type === "resource") text = await objectionTo(visit, block.resource.uri);
  else if (block.type === "resource_link" && !(await mayName(visit, block.uri))) text = WITHHELD;
  return text ? { type: "text", text } : block;
}
