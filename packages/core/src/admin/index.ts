// What the CLI and the dashboard share.
export { compact } from "../suggest/compact.ts";
export { gaugeOf } from "./gauge.ts";
export { checkLimits, typedExpiry } from "./limits.ts";
export { type Account, Narrator } from "./narrator.ts";
export { phraseOf, readStored, storedPhrase } from "./phrase.ts";
export { parseRetyped } from "./retyped.ts";
export { describeStanding } from "./standing.ts";
