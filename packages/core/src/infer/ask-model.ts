import { cut } from "../cut.ts";
import { SpecError } from "../errors.ts";
import { awaitModel } from "./await-model.ts";

/** Asks a model for JSON of a schema. Each adapter's `structuredModel` makes one from your own model. */
export type StructuredModel = (question: {
  readonly system: string;
  readonly prompt: string;
  readonly schema: Record<string, unknown>;
  /** Aborted when nobody waits for the answer any more. */
  readonly signal?: AbortSignal;
}) => Promise<unknown>;

const ATTEMPTS = 3;
/** Milliseconds for one reply. A caller that wants it sooner gives a signal. */
const PATIENCE = 300_000;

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
    const reply = await awaitModel(
      (signal) => model({ ...question, prompt, signal }),
      PATIENCE,
      question.signal,
    );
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
