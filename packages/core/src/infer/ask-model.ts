import { cut } from "../cut.ts";
import { SpecError } from "../errors.ts";

/** Asks a model for JSON of a schema. Each adapter's `structuredModel` makes one from your own model. */
export type StructuredModel = (question: {
  readonly system: string;
  readonly prompt: string;
  readonly schema: Record<string, unknown>;
}) => Promise<unknown>;

const ATTEMPTS = 3;

/**
 * Asks until `read` accepts the reply, and tells the model each time what was wrong: the message of the
 * `SpecError` that `read` threw. A model that cannot be reached is not asked again.
 */
export async function askModel<T>(
  model: StructuredModel,
  question: Parameters<StructuredModel>[0],
  read: (reply: unknown, attempt: number) => T,
): Promise<T> {
  let { prompt } = question;
  for (let attempt = 1; ; attempt++) {
    const reply = await model({ ...question, prompt });
    try {
      return read(reply, attempt);
    } catch (cause) {
      if (!(cause instanceof SpecError)) throw cause;
      if (attempt === ATTEMPTS)
        throw new SpecError(`The model gave no usable answer. ${cause.message}`, { cause });
      const earlier = cut(JSON.stringify(reply ?? null), 8_000);
      prompt = `${question.prompt}\n\nYour last answer was ${earlier}\nIt had these faults. Answer again, in full.\n${cause.message}`;
    }
  }
}
