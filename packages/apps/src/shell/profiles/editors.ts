import { type Invocation, spelling } from "../invocation.ts";
import type { FullProfile } from "../profile.ts";
import { fixed, type Term } from "../term.ts";
import { scanSed } from "./sed-script.ts";

/** sed's script, and the files that it works on. */
function sedParts(call: Invocation): { script: string | undefined; inputs: readonly Term[] } {
  // BSD's sed takes the suffix of -i as a word of its own.
  const operands = call.operands.slice(call.has("-i") && call.operands[0]?.value === "" ? 1 : 0);
  const given = call.valuesOf("-e");
  const pieces = (given.length ? given : operands.slice(0, 1)).map((term) =>
    term.isAmongOthers ? undefined : spelling(term),
  );
  return {
    script: pieces.includes(undefined) ? undefined : pieces.join("\n"),
    inputs: operands.slice(given.length ? 0 : 1),
  };
}

/** What in an awk program can run a command, or open a file that is not an operand. */
const AWK_REACHES = /system|getline|ARGV|SYMTAB|ENVIRON|@|\\\n/;

/** Programs whose script is in the line. */
export const EDITORS: Record<string, FullProfile> = {
  "sed|gsed": {
    options: `-n|--quiet|--silent -E|-r|--regexp-extended -s|--separate -z|--null-data -u --posix --sandbox
      -i|--in-place=? -e|--expression=text -f|--file=code`,
    isUnclear(call) {
      const { script } = sedParts(call);
      // In a suffix, * is the file's name and / leads to another folder.
      return (
        script === undefined || !scanSed(script) || call.valuesOf("-i").some(({ text }) => /[*/]/.test(text))
      );
    },
    uses(call, files) {
      const { script = "", inputs } = sedParts(call);
      for (const { role, path } of scanSed(script) ?? []) files.use(role, fixed(path === "-" ? "./-" : path));
      for (const input of inputs) {
        files.use(
          call.has("-i") ? "edit" : "read",
          input.value === "-" && call.has("-i") ? fixed("./-") : input,
        );
        for (const { value } of call.valuesOf("-i")) {
          if (input.value === undefined) files.doubt();
          else files.use("entry", fixed(input.value + value));
        }
      }
    },
  },
  "awk|gawk|mawk|nawk": {
    options: "-F|--field-separator=text -v|--assign=text -f|--file=code",
    operands: "text read",
    isUnclear({ operands: [program] }) {
      if (!program) return false;
      const text = program.value ?? "@";
      const printed = text.includes("print") ? text.slice(text.indexOf("print")) : "";
      // Only after `print` can > and | send text elsewhere.
      return AWK_REACHES.test(text) || /[>|]/.test(printed.replaceAll("||", ""));
    },
  },
  // The files that these change are named in their input.
  patch: {
    anyOption: true,
    options: "-i|--input=read -o|--output=write -[pd]=text",
    operands: "edit read",
    isUnclear: () => true,
  },
  "ed|ex": { anyOption: true, operands: "edit", isUnclear: () => true },
};
