import type { StructuredModel } from "@ac4a/core/infer";
import { generateText, jsonSchema, type LanguageModel, NoObjectGeneratedError, Output } from "ai";

/** Your own model, for `inferWith`. */
export function structuredModel(model: LanguageModel): StructuredModel {
  return async ({ system, prompt, schema, signal }) => {
    try {
      const output = Output.object({ schema: jsonSchema(schema) });
      return (await generateText({ model, instructions: system, prompt, output, abortSignal: signal }))
        .output;
    } catch (error) {
      // A malformed reply is an answer, which the model can be asked to correct.
      if (NoObjectGeneratedError.isInstance(error)) return undefined;
      throw error;
    }
  };
}
