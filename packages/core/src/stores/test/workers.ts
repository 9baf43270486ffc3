import { fork } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import type { GuardOptions } from "../../index.ts";
import type { Site } from "./site.ts";
import type { Tasks } from "./worker.ts";

/** A server in a process of its own. It has not touched the store yet. */
export async function startWorker({ address }: Pick<Site, "address">, options: Partial<GuardOptions> = {}) {
  const args = [address, JSON.stringify({ storeTimeout: "30s", ...options })];
  const child = fork(new URL("worker.ts", import.meta.url), args, { execArgv: ["--no-warnings"] });
  const exited = once(child, "exit");
  const reply = () =>
    Promise.race([once(child, "message"), exited.then(() => [{ error: "The worker ended." }])]);

  async function kill(): Promise<void> {
    child.kill("SIGKILL");
    await exited;
  }

  async function run<Name extends keyof Tasks>(task: Name, ...args: Parameters<Tasks[Name]>) {
    child.send([task, ...args]);
    const [{ result, error }] = await reply();
    if (error) throw new Error(error);
    return result as Awaited<ReturnType<Tasks[Name]>>;
  }

  onTestFinished(kill);
  await reply();
  return { pid: child.pid, run, kill };
}

export function startWorkers(count: number, site: Site, options?: Partial<GuardOptions>) {
  return Promise.all(Array.from({ length: count }, () => startWorker(site, options)));
}
