import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { formatPolicy, PolicyError } from "@ac4a/core/policy";
import { nameOf, readText } from "../input.ts";
import { diagnosticLines } from "../policy-source.ts";
import { EXIT, type Session } from "../session.ts";
import { UsageError } from "../usage-error.ts";

export async function fmt({ host, terminal }: Session, files: string[], flags: { readonly check?: boolean }) {
  // All are formatted before any is written, so that a mistake in one changes none.
  const results = [];
  for (const file of files) {
    const text = await readText(host, file);
    try {
      results.push({ file, text, formatted: savedLike(text, formatPolicy(text)) });
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      throw new UsageError("Nothing was changed.", ...diagnosticLines(nameOf(file), error.diagnostics));
    }
  }
  for (const { file, text, formatted } of flags.check ? [] : results) {
    if (file === "-") terminal.passOn(formatted);
    else if (formatted !== text) await writeFile(resolve(host.cwd, file), formatted);
  }
  const changed = results.filter(({ text, formatted }) => text !== formatted).map(({ file }) => file);
  if (flags.check || !files.includes("-")) {
    const verb = flags.check ? "Would format" : "Formatted";
    terminal.result({ changed }, () => changed.map((file) => `${verb} ${nameOf(file)}`));
  }
  return flags.check && changed.length ? EXIT.no : EXIT.ok;
}

/** Line ends and a byte order mark are the editor's or the checkout's choice, and no matter of layout. */
function savedLike(original: string, text: string): string {
  const mark = original.startsWith("\uFEFF") ? "\uFEFF" : "";
  return mark + (original.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}
