import {
  asSchema,
  type GenericToolApprovalFunction,
  type ToolApprovalConfiguration,
  type ToolApprovalStatus,
  type ToolSet,
} from "ai";

export type Context = Record<string, unknown>;
export type ApprovalEvent = Parameters<GenericToolApprovalFunction<ToolSet, Context, Context>>[0];
export type Status = Exclude<ToolApprovalStatus, string | undefined>;

const STATUSES: readonly unknown[] = ["not-applicable", "approved", "user-approval", "denied"];

/** What the application's `toolApproval` and the tool's `needsApproval` say, which our callback displaces. The stricter wins. */
export async function ownApproval(
  configured: ToolApprovalConfiguration<ToolSet, Context> | undefined,
  event: ApprovalEvent,
): Promise<Status> {
  const { toolCall, messages, runtimeContext } = event;
  const { toolName, toolCallId, input } = toolCall;
  let given = typeof configured === "function" ? await configured(event) : own(configured, toolName);
  if (typeof given === "function") {
    given = await given(input, {
      toolCallId,
      messages,
      runtimeContext,
      toolContext: (await contextOf(event)) as never,
    });
  }
  const status = typeof given === "object" ? given : { type: given ?? "not-applicable" };
  // The SDK reads `false` or "deny" as a no in generateText and as a yes in streamText.
  if (!STATUSES.includes(status?.type)) return { type: "denied" };
  if (status.type === "denied" || status.type === "user-approval") return status;

  const tool = own(event.tools, toolName);
  const needed =
    typeof tool?.needsApproval === "function"
      ? await tool.needsApproval(input, { toolCallId, messages, context: await contextOf(event) })
      : tool?.needsApproval;
  return needed ? { type: "user-approval" } : (status as Status);
}

/** A tool's name comes from the model, and may be `constructor`. */
export function own<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  key: string,
): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

async function contextOf({ tools, toolsContext, toolCall }: ApprovalEvent): Promise<unknown> {
  const context = own(toolsContext, toolCall.toolName);
  const schema = own(tools, toolCall.toolName)?.contextSchema;
  const checked = schema && (await asSchema(schema).validate?.(context));
  if (checked?.success === false) throw checked.error;
  return checked ? checked.value : context;
}
