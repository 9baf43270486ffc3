export type { Delegation, PermissionOptions } from "./binding.ts";
export { type Guarded, guardTools } from "./guarded-tool.ts";
export { type MiddlewareOptions, type PermissionMiddleware, permissionMiddleware } from "./middleware.ts";
export {
  type Paused,
  type PausedRequest,
  type PermissionInterrupt,
  type PermissionResume,
  pendingRequests,
  resumeWith,
} from "./requests.ts";
export { structuredModel } from "./structured-model.ts";
