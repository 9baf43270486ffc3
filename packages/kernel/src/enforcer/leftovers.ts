import { globSync, readFileSync, rmSync, statSync } from "node:fs";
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

export function leftovers(): Leftover[] {
  if (process.platform !== "linux") return [];
  const pinned = globSync(`${namePrefix()}*`, { cwd: PINS }).map((path) => basename(path));
  return pinned.flatMap((name) => {
    const pid = Number(name.split("-")[2]);
    if (hostName(pid) === name) return [];
    return { name, pid, processes: cgroupsOf(name).reduce((sum, { processes }) => sum + processes, 0) };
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
