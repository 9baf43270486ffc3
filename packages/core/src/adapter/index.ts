export { uncheckedReason } from "../decision/reason.ts";
export type { Admission, Shown } from "../guard/admission.ts";
export type { TranscriptCall } from "../guard/recall.ts";
export type { Asked, Resume } from "../requests/resume.ts";
export { Conversation, type ConversationOptions, type OfferedTool, type ToolCall } from "./conversation.ts";
export { type Pause, type Stop, stopFor, UNANSWERED } from "./stop.ts";
