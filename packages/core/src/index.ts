export { cut } from "./cut.ts";
export {
  Ac4aError,
  AnswerError,
  ConfigError,
  checkOptions,
  configure,
  quote,
  SpecError,
  StoreError,
} from "./errors.ts";
export { type Duration, type Instant, toEpoch, toMilliseconds } from "./grants/duration.ts";
export type { Grant, GrantOptions } from "./grants/grant.ts";
export type { Admission, Shown } from "./guard/admission.ts";
export type { AuditPage, AuditQuery } from "./guard/audit.ts";
export type { CallOptions, Reply } from "./guard/call.ts";
export { type Decision, DeniedError } from "./guard/decision.ts";
export { createGuard, type Guard } from "./guard/guard.ts";
export type { RuleStatus } from "./guard/history.ts";
export type { ItemVerdict } from "./guard/items.ts";
export type { Alert, Caller, GuardOptions, Mode, Proposer } from "./guard/options.ts";
export type { TranscriptCall } from "./guard/recall.ts";
export type { Answer, Approver, EditedAnswer, PendingRequest } from "./guard/request.ts";
export {
  byName,
  NeedSource,
  type Needs,
  type Signature,
  type SignatureOptions,
  signature,
  type ThreadContext,
  Tool,
} from "./guard/signature.ts";
export type { Reach, Thread } from "./guard/thread.ts";
export type { Entry, RefusalCode, Verdict } from "./journal/entry.ts";
export { type MemoryStoreOptions, memoryStore } from "./journal/memory-store.ts";
export type { Commit, EntryQuery, Head, Row, RowQuery, Since, Snapshot, Store } from "./journal/store.ts";
export { LIMITS } from "./limits.ts";
export { type Diagnostic, PolicyError } from "./policy/language/compile.ts";
export { type App, type AppOptions, defineApp } from "./resources/app.ts";
export type { Builder, Checked, Splits } from "./resources/builder.ts";
export { any } from "./resources/literal.ts";
export { oneOf, text } from "./resources/names.ts";
export type { Children, Leaf, NodeOptions, NodeSpec, ResourceNode } from "./resources/node.ts";
export { decimal, integer, type Range, range } from "./resources/numbers.ts";
export { type AnyApp, type Catalog, parsePermission } from "./resources/parse.ts";
export { oneNeed, Permission, type Permissions } from "./resources/permission.ts";
export { PermissionSet } from "./resources/permission-set.ts";
export { type Segmented, type SegmentSyntax, type SegmentsOptions, segments } from "./resources/segments.ts";
export { guardFetch } from "./routes/guard-fetch.ts";
export {
  type HttpRequest,
  type RouteArguments,
  type RoutedCall,
  type RouteOptions,
  type Routes,
  RouteTable,
} from "./routes/route-table.ts";
