export {
  answerMessage,
  approvalResponse,
  type ChatRequest,
  operatorRequests,
  pendingRequests,
  requestOf,
} from "./chat-request.ts";
export { closeRequests, resumeRequests } from "./close-requests.ts";
export { restoreInputs } from "./restore-inputs.ts";
export { structuredModel } from "./structured-model.ts";
export { type GuardedSettings, type PermissionSettings, withPermissions } from "./with-permissions.ts";
