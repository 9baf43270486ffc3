export type { StructuredModel } from "./ask-model.ts";
export { type InferOptions, inferWith } from "./infer-with.ts";
