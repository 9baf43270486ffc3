import type { FullProfile } from "../profile.ts";
import { joined } from "../term.ts";

const wraps = (options = "", operands = "command"): FullProfile => ({ options, operands });

const shell: FullProfile = {
  options: "-[ceflnuvx] -o=text --login --norc --noprofile --posix",
  operands: "script text",
  isUnclear: (call) =>
    call.isVague ||
    call.operands[0]?.value?.[0] === "+" ||
    call.valuesOf("-o").some(({ value }) => !/^(?:pipefail|errexit|nounset|xtrace)$/.test(value ?? "")),
  script: (call) =>
    call.has("-c")
      ? call.operands[0]
      : call.operands.length || call.has("--version", "--help")
        ? undefined
        : "input",
  uses(call, files) {
    if (!call.has("-c") && call.operands[0]) files.use("read", call.operands[0]);
  },
};

/** Programs that run the command that they are given. */
export const WRAPPERS: Record<string, FullProfile> = {
  timeout: wraps("-v --foreground --preserve-status -s|--signal=text -k|--kill-after=text", "text command"),
  env: wraps("-i|--ignore-environment -u|--unset=text -C|--chdir=code -S|--split-string=code"),
  nice: wraps("-# -n|--adjustment=text"),
  ionice: wraps("-t -[cn]=text"),
  stdbuf: wraps("-[ioe]=text"),
  setsid: wraps("-[cfw]"),
  nohup: wraps(),
  time: wraps("-[apv] -f|--format=text -o|--output=write"),
  "sudo|doas": wraps("-[EHnS] -u|--user=text -g|--group=text --preserve-env=? -D|--chdir=code"),
  // It gives its words to a shell.
  watch: {
    ...wraps("-[dt] -n|--interval=text"),
    isUnclear: () => true,
    script: ({ wrapped }) => joined(wrapped.flat()),
  },
  flock: {
    ...wraps("-[enosux] -[wE]=text -c|--command=code", "write command"),
    script: (call) => call.valuesOf("-c")[0],
  },
  builtin: wraps(),
  exec: wraps("-a=code"),
  // With -v it only says what the name is.
  command: wraps("-p -[vV]=text"),
  sh: shell,
  bash: shell,
  dash: shell,
  // Their syntax is near enough for rules to meet what they run, and no nearer.
  "zsh|ksh|fish": { ...shell, isUnclear: () => true },
  eval: { anyOption: true, script: ({ terms }) => joined(terms.slice(1)) },
  trap: {
    anyOption: true,
    script: ({ operands: [text, signal] }) => (signal && text?.value !== "-" ? text : undefined),
  },
  "source|.": { runsCode: true, operands: "script text" },
};
