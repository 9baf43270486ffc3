import { cut } from "@ac4a/core";

/** Shows an untrusted value in a message: quoted, on one line, and of bounded length. */
export function shown(value: unknown): string {
  if (value instanceof Date) return value.toJSON() ?? "an invalid Date";
  if (typeof value === "string") return JSON.stringify(value.length > 120 ? `${cut(value, 120)}…` : value);
  if (Array.isArray(value)) return "a list";
  return Object(value) === value ? "an object" : String(value);
}
