import { execFile } from "node:child_process";
import { join } from "node:path";

export const node = ["--conditions=@ac4a/source", join(import.meta.dirname, "../bin.ts")];
export const env = { ...process.env, XDG_CACHE_HOME: join(import.meta.dirname, "../../node_modules/.cache") };

/** Runs the command line as a process of its own. */
export function binary(cwd: string, ...argv: string[]) {
  return new Promise<{ code: unknown; out: string; err: string }>((resolve) =>
    execFile(process.execPath, [...node, ...argv], { cwd, env }, (error, out, err) =>
      resolve({ code: error?.code ?? 0, out, err }),
    ),
  );
}
