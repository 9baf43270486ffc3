import type { StructuredModel } from "@ac4a/core/infer";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";

/** Your own model, for `inferWith`. */
export function structuredModel(model: BaseChatModel): StructuredModel {
  return async ({ system, prompt, schema, signal }) => {
    // With `includeRaw` a malformed reply is no error, so the model can be asked to correct it.
    const structured = model.withStructuredOutput(schema, { name: "answer", includeRaw: true });
    const messages = [
      { role: "system", content: system },
      { role: "user", content: prompt },
    ];
    try {
      // Inside a graph, its tokens would otherwise be streamed to the user as the agent's own.
      return (await structured.invoke(messages, { tags: ["nostream"], signal })).parsed;
    } catch (error) {
      // OpenAI's client parses the reply itself.
      if (error instanceof SyntaxError) return undefined;
      throw error;
    }
  };
}
