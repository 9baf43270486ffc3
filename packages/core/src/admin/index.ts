// What the CLI and the dashboard share.
export { mergePermissions } from "../resources/merge.ts";
export { checkLimits, typedExpiry } from "./limits.ts";
export { type Account, Narrator } from "./narrator.ts";
export { phraseOf, readStored, storedPhrase } from "./phrase.ts";
export { parseRetyped } from "./retyped.ts";
