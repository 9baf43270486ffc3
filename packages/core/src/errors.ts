import { cut } from "./cut.ts";
import { LIMITS } from "./limits.ts";

const brand = Symbol.for("ac4a.error");

/** The base of every error that AC4A throws. `instanceof` holds even if the package is installed twice. */
export class Ac4aError extends Error {
  static readonly code: string = "ac4a";
  readonly [brand] = true;
  /** Stable across releases, unlike the message. */
  readonly code: string;

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = new.target.code;
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    if (!(value instanceof Error && brand in value && "code" in value)) return false;
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass on the right of instanceof
    return [Ac4aError.code, value.code].includes(this.code);
  }
}

/** A permission or a value does not fit its app. The message is safe to show to a model. */
export class SpecError extends Ac4aError {
  static override readonly code = "invalid-spec";
  override readonly name = "SpecError";
}

/** The program set AC4A up, or called it, in a way that cannot work. */
export class ConfigError extends Ac4aError {
  static override readonly code = "invalid-config";
  override readonly name = "ConfigError";
}

/** The store failed, so nothing was decided. This is not "not permitted": the same call may work later. */
export class StoreError extends Ac4aError {
  static override readonly code = "store-unavailable";
  override readonly name = "StoreError";
}

/** A model failed or took too long. The message names the kind of failure, and `cause` has the provider's own words. */
export class ModelError extends Ac4aError {
  static override readonly code = "model-unavailable";
  override readonly name = "ModelError";
}

/** An answer was not accepted, and changed nothing. */
export class AnswerError extends Ac4aError {
  static override readonly code = "invalid-answer";
  override readonly name = "AnswerError";
}

/** Shows untrusted text in a message: quoted, on one line, and of bounded length. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 120 ? `${cut(text, 120)}…` : text);
}

export function unknownName(what: string, name: string, valid: Iterable<string>): string {
  const choices = [...valid];
  return `Unknown ${what} ${quote(name)}. ${choices.length ? `Choose from: ${choices.join(", ")}.` : "There are none."}`;
}

/** A misspelt option would otherwise be ignored, and many options are limits. */
export function checkOptions(where: string, options: object, valid: readonly string[]): void {
  if (typeof options !== "object" || options === null) throw new ConfigError(`${where}: expected an object.`);
  for (const name of Object.keys(options)) {
    if (!valid.includes(name)) throw new ConfigError(`${where}: ${unknownName("option", name, valid)}`);
  }
}

/** Runs one part of start-up, and says where in the configuration a mistake is. */
export function configure<T>(where: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw cause instanceof SpecError ? new ConfigError(`${where}: ${cause.message}`, { cause }) : cause;
  }
}

/** Begins the id of a group's journal, and so no other id. */
export const GROUP_MARK = "\u0001";

/** Ids are keys in every store, so they must be text that no database would change or confuse. */
export function checkId(what: string, id: unknown): string {
  const storable = typeof id === "string" && id.length <= LIMITS.idLength && id.isWellFormed();
  if (storable && id.trim() && !id.includes("\0") && !id.startsWith(GROUP_MARK)) return id;
  const got = typeof id === "string" ? quote(id) : id === null ? "null" : typeof id;
  throw new ConfigError(`The ${what} must be text of 1 to ${LIMITS.idLength} characters, but got ${got}.`);
}
