import type { FullProfile } from "../profile.ts";

const inert: FullProfile = { anyOption: true };
const reads = (options: string): FullProfile => ({ options, operands: "read" });
const named = (names: string, profile: FullProfile) =>
  Object.fromEntries(names.split(" ").map((name) => [name, profile]));

/** Programs that print what they are given, or what files hold. */
export const TEXT_TOOLS: Record<string, FullProfile> = {
  ...named(
    "echo printf true false : pwd cd pushd popd exit set wait sleep seq tr nproc uname whoami id",
    inert,
  ),
  ...named("basename dirname which type test [", inert),
  date: { options: "-u|--utc -R -I=? --iso-8601=? -d|--date=text -r|--reference=list -f|--file=read" },
  cat: reads("-[AbeEnstTuv] --number --number-nonblank --show-all --show-ends --show-tabs --squeeze-blank"),
  tac: reads("-[br] -s=text"),
  rev: reads(""),
  nl: reads("-p -[bdfhilnsvw]=text --body-numbering=text --number-width=text --starting-line-number=text"),
  head: reads("-# -[qvz] -n|--lines=text -c|--bytes=text --quiet"),
  tail: reads("-# -[qvzfFr] -n|--lines=text -c|--bytes=text --quiet --follow=? --pid=text"),
  wc: reads("-[cmlLw] --bytes --chars --lines --words --max-line-length"),
  cut: reads(
    "-[nsz] -[bcdf]=text --delimiter=text --fields=text --characters=text --complement --output-delimiter=text",
  ),
  paste: reads("-[sz] -d=text"),
  column: reads("-[tx] -[cso]=text"),
  fold: reads("-[bs] -w=text"),
  comm: reads("-[123z]"),
  cmp: reads("-[bls] -[in]=text --silent --quiet"),
  od: reads("-[abcdovx] -[AjNt]=text -w=?"),
  hexdump: reads("-[bcCdovx] -[ns]=text"),
  // `@file` makes it take more words from that file.
  strings: {
    ...reads("-# -a -[nt]=text"),
    isUnclear: ({ terms }) => terms.some(({ text }) => /^'?@/.test(text)),
  },
  base64: reads("-d|--decode -w|--wrap=text"),
  file: reads("-[bihL] --brief --mime --mime-type --mime-encoding"),
  ...named("md5sum sha1sum sha256sum sha512sum", reads("-[bt] --tag")),
  shasum: reads("-[bt] -a=text"),
  sort: reads(`-[bcCdfghiMmnRrsuVz] -k|--key=text -t|--field-separator=text -S=text -o|--output=write
    --unique --reverse --numeric-sort --human-numeric-sort --version-sort --ignore-case --stable --compress-program=code`),
  uniq: {
    options: "-[cdDiuz] -[fsw]=text --count --repeated --unique --ignore-case",
    operands: "read write",
  },
  // Its options with values are left out, since it reads `-cols` and `-seek` as words.
  xxd: { options: "-[abeipru] -ps", operands: "read write" },
  tee: { options: "-a|--append -[ip]", operands: "write" },
  jq: {
    options: `-[acCejMnrRsS] --raw-output --compact-output --null-input --slurp --sort-keys --exit-status --raw-input
      --tab --indent=text --color-output --monochrome-output --join-output -f|--from-file
      --arg=text --argjson=text --rawfile=read --slurpfile=read`,
    naming: ["--arg", "--argjson", "--rawfile", "--slurpfile"],
    operands: "text read",
    // A filter can load files as modules, and print the environment.
    isUnclear: (call) =>
      call.has("-f") ||
      call.operands
        .slice(0, 1)
        .some(({ value = "import" }) => /(?<![.\w])(?:import|include|modulemeta|ENV|env)\b/.test(value)),
    uses(call, files) {
      if (call.operands[0]?.isAmongOthers || call.operands[0]?.found) files.doubt();
      for (const operand of call.operands.slice(call.has("-f") ? 0 : 1)) files.use("read", operand);
    },
  },
};
