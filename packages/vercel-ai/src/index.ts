export {
  answerMessage,
  approvalResponse,
  type ChatRequest,
  closeRequests,
  pendingRequests,
  requestOf,
} from "./chat-request.ts";
export { restoreInputs } from "./restore-inputs.ts";
export { structuredModel } from "./structured-model.ts";
export { type GuardedSettings, type PermissionSettings, withPermissions } from "./with-permissions.ts";
