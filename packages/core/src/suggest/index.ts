export type { Gap } from "./gaps.ts";
export { type Change, Rehearsal, type Ruling, type TracedCall, type TracedEvent } from "./rehearsal.ts";
export { type Obstacle, type Suggestion, type SuggestOptions, suggest } from "./suggest.ts";
