export { askModel, type StructuredModel } from "./ask-model.ts";
export { describeApps } from "./briefing.ts";
export { type InferOptions, inferWith } from "./infer-with.ts";
