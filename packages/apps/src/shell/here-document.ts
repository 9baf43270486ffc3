import type { HereDoc, ParsedScript } from "unbash";

/** Whether every shell ends it where the parser does: at a plain word on a line of its own. */
export function endsPlainly({ delimiter, body, closing }: HereDoc, source: string): boolean {
  if (!closing || (source[closing.end] ?? "\n") !== "\n") return false;
  if (!delimiter?.quoted && body.text.includes("\\\n")) return false;
  return /^(?:\\?[\w.-]+|'[\w .-]+'|"[\w .-]+")$/.test(delimiter?.text ?? "");
}

/** The output of a script that is only `cat` with a quoted here-document. */
export function printedText({ commands, errors }: ParsedScript, source: string): string | undefined {
  const [statement, more] = commands;
  const command = errors?.length || more || statement?.background ? undefined : statement?.command;
  if (command?.type !== "Command" || command.name?.text !== "cat" || command.prefix.length) return undefined;
  const [input, other] = command.suffix;
  if (other || input?.type !== "HereDoc" || input.operator !== "<<" || input.descriptor) return undefined;
  return input.delimiter?.quoted && endsPlainly(input, source) ? input.body.text : undefined;
}
