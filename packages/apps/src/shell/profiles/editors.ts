import { type Invocation, spelling } from "../invocation.ts";
import type { FullProfile } from "../profile.ts";
import { fixed, type Term } from "../term.ts";
import { scanSed } from "./sed-script.ts";

/** sed's script, and the files that it works on. */
function sedParts(call: Invocation): { script: string | undefined; inputs: readonly Term[] } {
  // BSD's sed takes the suffix of -i as a word of its own.
  const operands = call.operands.slice(call.has("-i") && call.operands[0]?.value === "" ? 1 : 0);
  const given = call.valuesOf("-e");
  const first = operands.slice(0, call.has("-e", "-f") ? 0 : 1);
  const pieces = [...given, ...first].map((term) => (term.isAmongOthers ? undefined : spelling(term)));
  return {
    script: pieces.includes(undefined) ? undefined : pieces.join("\n"),
    inputs: operands.slice(first.length),
  };
}

/** What in an awk program can run a command, or open a file that is not an operand. */
const AWK_REACHES = /system|getline|ARGV|SYMTAB|ENVIRON|@|\\\n/;

/** A string, or a regular expression where no awk could read a division. Last, what may hide either. */
const AWK_LITERAL =
  /"(?:[^"\\\n]|\\[^\n])*"|(?<=(?:^|[(,~!&|{};])\s{0,16})\/(?:[^/\\\n[]|\\[^\n]|\[\^?[\w .:-]+\])+\/|(["/#\\].*)/gs;

function awkReaches(program: string): boolean {
  const bare = program.replace(AWK_LITERAL, (_, unsure) => (unsure ? "#" : " "));
  const statements = bare.includes("#") ? [program] : bare.split(/[;}]/);
  return statements.some((text) => {
    // Only after `print` can > and | send text elsewhere.
    const printed = text.includes("print") ? text.slice(text.indexOf("print")) : "";
    return AWK_REACHES.test(text) || /[>|]/.test(printed.replaceAll("||", ""));
  });
}

/** Programs whose script is in the line. */
export const EDITORS: Record<string, FullProfile> = {
  "sed|gsed": {
    options: `-n|--quiet|--silent -E|-r|--regexp-extended -s|--separate -z|--null-data -u --posix --sandbox
      -i|--in-place=? -e|--expression=text -f|--file=read`,
    isUnclear(call) {
      const { script } = sedParts(call);
      // In a suffix, * is the file's name and / leads to another folder.
      return (
        call.has("-f") ||
        script === undefined ||
        !scanSed(script) ||
        call.valuesOf("-i").some(({ text }) => /[*/]/.test(text))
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
    options: "-F|--field-separator=text -v|--assign=text -f|--file=read",
    operands: "text read",
    isUnclear: (call) =>
      call.has("-f") || call.operands.slice(0, 1).some(({ value = "@" }) => awkReaches(value)),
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
