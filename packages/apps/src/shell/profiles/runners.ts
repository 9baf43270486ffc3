import type { FullProfile } from "../profile.ts";
import { fixed } from "../term.ts";

const runs = (options = "", operands = "read"): FullProfile => ({ runsCode: true, options, operands });
const launches = (options = ""): FullProfile => ({
  ...runs(options, "launch"),
  script: (call) => call.valuesOf("-c")[0],
});
/** Subcommands whose operands are names of packages, scripts or targets. */
const commands = (names: string) => Object.fromEntries(names.split(" ").map((name) => [name, {}]));

const PACKAGE_COMMANDS = {
  ...commands("test|t|tst run|run-script|rum|urn start build lint ci|clean-install update|up|upgrade pack"),
  ...commands(
    "uninstall|remove|rm|r|un|unlink publish unpublish login|adduser|add-user version audit outdated",
  ),
  ...commands("ls|list view|info|show config|c link|ln init|create"),
  "exec|x": launches("-c|--call=code -p|--package=text"),
  dlx: launches(),
};
const NODE =
  "-e|--eval=text -p|--print -r|--require=text --import=text --env-file=read --env-file-if-exists=read";

/**
 * Programs that run a project's code, or can be told to run some. That code can do anything, so these profiles only find the files that the
 * line names, and the spellings that rules must meet.
 */
export const RUNNERS: Record<string, FullProfile> = {
  "python|pypy": runs("-[BEIOsSuV] -[cWX]=text -m=launch", "script text"),
  "node|nodejs": runs(NODE, "script text"),
  "tsx|ts-node": runs(NODE, "script text"),
  ruby: runs("-[eIr]=text", "script text"),
  perl: {
    ...runs("-[eE]=text -[iIM]=?"),
    uses(call, files) {
      const firstInput = call.has("-e", "-E") ? 0 : 1;
      for (const [at, operand] of call.operands.entries())
        files.use(call.has("-i") && at >= firstInput ? "edit" : "read", operand);
    },
  },
  "pytest|py.test": runs(
    "-[kmnprW]=text -c=read --tb=text --maxfail=text --junitxml|--junit-xml=write --rootdir=list",
  ),
  vitest: runs("-t|--testNamePattern=text -c|--config=read --reporter=text"),
  jest: runs("-t|--testNamePattern=text -c|--config=read"),
  tsc: runs("-p|--project=read --outDir=write --outFile=write"),
  pylint: runs("-[dejf]=text --rcfile=read --output=write --disable=text --enable=text"),
  pyreverse: runs("-[op]=text -d|--output-directory=write"),
  "sphinx-build": runs("-[bDjtM]=text -c=list -d=write -w=write", "list write read"),
  pdflatex: runs("-interaction=text -output-directory=write -jobname=text -halt-on-error -shell-escape"),
  bibtex: runs(),
  "make|gmake": runs("-C|--directory=folder -f|--file|--makefile=read -j|--jobs=? -n|--dry-run", "text"),
  cmake: runs("-[DGU]=text -S=list -B=write -P=read --build=write --target=text --config=text", "text"),
  pip: {
    ...runs("", "text"),
    commands: {
      ...commands("uninstall list show freeze download"),
      install: { options: "-r|--requirement=read -e|--editable=text -U|--upgrade" },
    },
  },
  uv: {
    ...runs("--directory=folder", "text"),
    commands: { run: launches("--with=text -p|--python=text --env-file=read") },
  },
  poetry: { ...runs("", "text"), commands: { run: launches() } },
  "npx|pnpx|bunx|uvx": launches("-y|--yes -c|--call=code -p|--package=text"),
  npm: {
    ...runs(
      "-s|--silent -q|--quiet --loglevel=text -w|--workspace=text --workspaces --prefix|-C=folder",
      "text",
    ),
    commands: {
      ...PACKAGE_COMMANDS,
      "install|i|add|in|ins|inst|isntall": { options: "-g|--global -D|--save-dev" },
    },
  },
  pnpm: {
    ...runs("-s|--silent -r|--recursive -F|--filter=text -w|--workspace-root -C|--dir=folder", "text"),
    commands: { ...PACKAGE_COMMANDS, "install|i": {}, add: { options: "-g|--global -D|--save-dev" } },
  },
  yarn: {
    ...runs("-s|--silent --cwd=folder", "text"),
    commands: { ...PACKAGE_COMMANDS, ...commands("install add") },
  },
  cargo: {
    ...runs(
      "-q|--quiet -v|--verbose --locked --offline --frozen --color=text -C=folder --config=code",
      "text",
    ),
    commands: Object.fromEntries(
      "build|b check|c test|t run|r doc|d bench clippy fmt clean add remove|rm update install publish yank login tree"
        .split(" ")
        .map((name) => [
          name,
          { options: "-p|--package=text -r|--release --manifest-path=read --target-dir=write" },
        ]),
    ),
  },
  go: {
    ...runs("-C=folder", "text"),
    commands: Object.fromEntries(
      "build test run vet fmt generate get install list mod work clean env doc version"
        .split(" ")
        .map((name) => [
          name,
          {
            options:
              "-race -short -cover -run=text -count=text -tags=text -timeout=text -o=write -coverprofile=write -exec|--exec=code -toolexec|--toolexec=code",
          },
        ]),
    ),
  },
  docker: {
    ...runs("", "text"),
    commands: Object.fromEntries(
      ["run", "create", "exec", "compose"].map((name) => [name, { options: "--env-file=read" }]),
    ),
  },
  gh: {
    ...runs("-R|--repo=text --body-file=read", "text"),
    commands: {
      ...commands("repo release run workflow api auth secret"),
      pr: { options: "-F|--body-file=read -t|--title=text -b|--body=text" },
      issue: { options: "-F|--body-file=read -t|--title=text -b|--body=text" },
      gist: { options: "-d|--desc=text", operands: "text read" },
    },
  },
  less: runs("-p=text"),
  more: runs(),
  "bat|batcat": runs("-l|--language=text -r|--line-range=text"),
  yq: runs(),
  tar: runs("--exclude=text"),
  zip: runs("-x|--exclude=text"),
  rsync: runs("--exclude=text -e|--rsh=text"),
  curl: {
    ...runs(
      `-o|--output=write -T|--upload-file=read -K|--config=read -d|--data=text --data-binary=text --json=text
        -F|--form=text -H|--header=text -X|--request=text -[Abemuwx]=text`,
      "text",
    ),
    uses(call, files) {
      for (const { value = "" } of call.valuesOf("-d", "--data-binary", "--json", "-F", "-H")) {
        const [, path] = /^(?:@|[\w-]+=[@<])([^;]+)/.exec(value) ?? [];
        if (path) files.use("read", fixed(path));
      }
    },
  },
};
