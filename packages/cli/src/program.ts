import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { declareCommands } from "./declare-commands.ts";
import { EXIT, type Host, Session } from "./session.ts";
import { Terminal, visibleLines } from "./terminal.ts";
import { messageOf, UsageError } from "./usage-error.ts";

/** Takes the command's arguments and then its options. It may return an exit code. */
type Handler = (session: Session, ...given: never[]) => Promise<unknown>;

/** Makes a command's action from a function that imports its handler, so that only that one is loaded. */
export type Lazily = (load: () => Promise<Handler>) => (this: Command) => Promise<void>;

const FOOTER = `
Exit codes: 0 for success, 1 for a "no" (a refused call, a lint error, no such grant), 2 for an error.
Run "ac4a COMMAND --help" for a command's options and an example.`;

/** Runs one command line, and returns its exit code. */
export async function run(argv: readonly string[], host: Host): Promise<number> {
  let code: number = EXIT.ok;
  const program = new Command("ac4a")
    .description("Decide what an agent may touch.")
    .version(createRequire(import.meta.url)("../package.json").version)
    .option("-c, --config <file>", "the configuration (default: the nearest ac4a.config.ts)")
    .option("--json", "print the result as JSON")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(visibleLines(text)),
    })
    .showHelpAfterError("Add --help for the usage.")
    .addHelpText("after", FOOTER)
    .exitOverride();

  declareCommands(
    program,
    (load) =>
      async function (this: Command) {
        const options = this.optsWithGlobals();
        const session = new Session(host, options);
        try {
          const result = await (await load())(session, ...([...this.processedArgs, options] as never[]));
          if (typeof result === "number") code = result;
        } finally {
          await session.close();
        }
      },
  );

  try {
    await program.parseAsync(argv, { from: "user" });
    return code;
  } catch (error) {
    // As with env and timeout, the low codes are left to the command that is run.
    const failed = program.args[0] === "exec" ? EXIT.failedToExec : EXIT.failed;
    if (error instanceof CommanderError) return error.exitCode ? failed : EXIT.ok;
    const [first, ...rest] = linesOf(error);
    new Terminal(host.stdout, host.stderr, false).note(`error: ${first}`, ...rest);
    return failed;
  }
}

/** Only a fault in a program is shown with its stack. */
function linesOf(error: unknown): readonly string[] {
  if (error instanceof UsageError) return error.lines;
  if (!(error instanceof Error)) return [String(error)];
  if (!(Symbol.for("ac4a.error") in error || "syscall" in error))
    return (error.stack ?? error.message).split("\n");
  const cause = error.cause === undefined ? "" : messageOf(error.cause);
  return [...error.message.split("\n"), ...(error.message.includes(cause) ? [] : [cause])];
}
