import { appendFileSync, readFileSync } from "node:fs";

/** On the guest kernel's command line, and on no other. */
export const MARK = "ac4a.guest";
export const PACKAGE = "/usr/local/lib/ac4a";
/** Two folders deep, as the source is. */
export const CODE = `${PACKAGE}/src/bundle`;

/** Every entry starts with this, so that none can load BPF into a developer's own kernel. */
export function guestInput<Input>(): Input {
  if (!readFileSync("/proc/cmdline", "utf8").includes(MARK))
    throw new Error("This runs only in the test guest.");
  return JSON.parse(Buffer.from(process.env.AC4A_INPUT ?? "", "hex").toString());
}

export function tellHost(message: object): void {
  appendFileSync("/dev/ttyS1", `${JSON.stringify(message)}\n`);
}
