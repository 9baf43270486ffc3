export type { Gap } from "./gaps.ts";
export { type Obstacle, type Suggestion, type SuggestOptions, suggest } from "./suggest.ts";
