import { existsSync, globSync, readFileSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { Cgroup } from "./cgroup.ts";
import { CGROUPS, PINS } from "./inspect.ts";

/** What a host that died has left in the kernel. Its commands are still confined. */
export interface Leftover {
  readonly name: string;
  /** The host's. */
  readonly pid: number;
  /** How many processes of its commands still run. */
  readonly processes: number;
}

/** Names a living process, for its pins and cgroups. The start time tells it from a later one with its pid. */
export function hostName(pid: number): string | undefined {
  try {
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return state === "Z" ? undefined : `${namePrefix()}${pid}-${fields[18]}`;
  } catch {
    return undefined;
  }
}

/** Hosts in another pid namespace cannot be told from dead ones, so they are left alone. */
const namePrefix = () => `ac4a-${statSync("/proc/self/ns/pid").ino}-`;

function isDeadHost(name: string): boolean {
  return name.startsWith(namePrefix()) && hostName(pidIn(name)) !== name;
}

const pidIn = (name: string) => Number(name.split("-")[2]);

const textAt = (path: string) => (existsSync(path) ? readFileSync(path, "utf8").trim() : "");

/** Names this process for its leases, among those of all machines: by machine, boot and process. */
export function leaseHolder(): string {
  const machine = `${hostname()}/${textAt("/etc/machine-id")}`;
  return [machine, textAt("/proc/sys/kernel/random/boot_id"), hostName(process.pid)].join(" ");
}

/** Whether such a holder is known to have no command left. Of another machine's, nothing is known. */
export function hasNoCommands(holder: string): boolean {
  const [[machine, boot, name = ""], ours] = [holder.split(" "), leaseHolder().split(" ")];
  if (machine !== ours[0]) return false;
  return boot !== ours[1] || (isDeadHost(name) && cgroupsOf(name).every(({ processes }) => !processes));
}

export function leftovers(): Leftover[] {
  if (process.platform !== "linux") return [];
  const pinned = globSync(`${namePrefix()}*`, { cwd: PINS }).map((path) => basename(path));
  return pinned.filter(isDeadHost).map((name) => {
    return {
      name,
      pid: pidIn(name),
      processes: cgroupsOf(name).reduce((sum, { processes }) => sum + processes, 0),
    };
  });
}

/** Kills the commands of hosts that died, and only then takes their programs out of the kernel. */
export async function cleanUp(found: readonly Leftover[] = leftovers()): Promise<readonly Leftover[]> {
  for (const { name } of found) {
    for (const cgroup of cgroupsOf(name)) {
      await cgroup.empty();
      cgroup.remove();
    }
    rmSync(join(PINS, name), { recursive: true, force: true });
  }
  return found;
}

function cgroupsOf(host: string): Cgroup[] {
  return globSync(`**/${host}-*`, { cwd: CGROUPS }).map((path) => new Cgroup(join(CGROUPS, path)));
}
