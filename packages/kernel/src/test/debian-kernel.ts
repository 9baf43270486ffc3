import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

/** The packages that depend on Debian 12's latest kernel of each series. */
export const SERIES = { "6.1": "linux-image-cloud-amd64", "6.12": "linux-image-6.12-cloud-amd64" } as const;
export type Series = keyof typeof SERIES;

const CACHE = join(import.meta.dirname, "../../node_modules/.cache/kernels");

const sh = (script: string, cwd: string, ...args: string[]) =>
  execFileSync("sh", ["-ec", script, "sh", ...args], { cwd, encoding: "utf8", stdio: "pipe" });

/** Downloads and unpacks a kernel, without installing it. */
export function fetchKernel(series: Series): { image: string; overlayModule: string } {
  const folder = join(CACHE, series);
  if (!existsSync(folder)) {
    const partial = `${folder}.partial`;
    rmSync(partial, { recursive: true, force: true });
    mkdirSync(partial, { recursive: true });
    const download = `apt-get download "$(apt-cache depends "$1" | sed -n 's/^ *Depends: \\(linux-image-.*\\)/\\1/p')"`;
    sh(`${download} || { apt-get update -qq && ${download}; }`, partial, SERIES[series]);
    sh("dpkg-deb --fsys-tarfile *.deb | tar -x --wildcards '*/vmlinuz-*' '*/overlay.ko*'; rm *.deb", partial);
    sh("find . -name '*.xz' -exec unxz {} +", partial);
    renameSync(partial, folder);
  }
  const find = (pattern: string) => join(folder, globSync(pattern, { cwd: folder })[0] ?? pattern);
  return { image: find("**/vmlinuz-*"), overlayModule: find("**/overlay.ko") };
}
