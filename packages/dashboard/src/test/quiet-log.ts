import { onTestFinished, vi } from "vitest";

/** Collects what this test logs as errors. */
export function quietLog() {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  return log;
}
