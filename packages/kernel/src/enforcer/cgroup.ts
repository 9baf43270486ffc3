import { existsSync, mkdirSync, readFileSync, rmdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CGROUPS } from "./inspect.ts";

/** The processes of one command. The program knows them by its id. */
export class Cgroup {
  readonly path: string;
  readonly id: bigint;

  constructor(path: string) {
    this.path = path;
    this.id = statSync(path, { bigint: true }).ino;
  }

  /** Below the host's own, so that the host's limits on memory and processes cover its commands. */
  static create(name: string): Cgroup {
    const own = /^0::(.*)$/m.exec(readFileSync("/proc/self/cgroup", "utf8"))?.[1] ?? "/";
    mkdirSync(join(CGROUPS, own, name));
    return new Cgroup(join(CGROUPS, own, name));
  }

  get processes(): number {
    return this.#read("procs").split("\n").length - 1;
  }

  add(pid: number): void {
    this.#write("procs", pid);
  }

  kill(): void {
    this.#write("kill", 1);
  }

  /** Waits until no process is in the middle of an operation. */
  async freeze(): Promise<void> {
    this.#write("freeze", 1);
    await this.#until(/^frozen 1|^populated 0/m);
  }

  thaw(): void {
    this.#write("freeze", 0);
  }

  /** Kills the processes, and waits until they are gone. */
  async empty(): Promise<void> {
    this.kill();
    await this.#until(/^populated 0/m);
  }

  remove(): void {
    rmdirSync(this.path);
  }

  async #until(state: RegExp): Promise<void> {
    for (
      let wait = 1;
      existsSync(this.path) && !state.test(this.#read("events"));
      wait = Math.min(wait * 2, 100)
    )
      await sleep(wait);
  }

  #read(file: string): string {
    return readFileSync(`${this.path}/cgroup.${file}`, "utf8");
  }

  #write(file: string, value: number): void {
    writeFileSync(`${this.path}/cgroup.${file}`, String(value));
  }
}
