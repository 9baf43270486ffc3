// The only place where the tests and the benchmark load BPF: a QEMU guest without a network.
import { execFile, execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { fetchKernel, SERIES, type Series } from "./debian-kernel.ts";
import { CODE, MARK, PACKAGE } from "./guest/places.ts";

const PROGRAMS = ["busybox", "dash", "bash", "true", "setpriv", "getent", "tar", "grep"];

const INIT = `#!/bin/dash
export PATH=/usr/local/bin:/usr/bin NO_COLOR=1
for each in proc:/proc sysfs:/sys devtmpfs:/dev tmpfs:/w securityfs:/sys/kernel/security cgroup2:/sys/fs/cgroup bpf:/sys/fs/bpf; do
  mount -t \${each%:*} none \${each#*:}
done
chmod -t /w
ip link set lo up
insmod /overlay-$AC4A_SERIES.ko
node ${CODE}/$AC4A_MAIN.js
poweroff -f
`;

/**
 * With a thread for each processor, QEMU can go on running code that another processor has replaced. Linux patches
 * its own code, at boot above all, and then dies of "Oops: int3". So no guest may patch while two threads run it.
 */
const PROCESSORS = {
  /** Two, which take turns. */
  alternating: { qemu: ["-accel", "tcg,thread=single", "-smp", "2"], linux: [] },
  /** Two, which run at once. The second is offline until the guest asks for it, and IPI broadcast would patch then. */
  parallel: { qemu: ["-accel", "tcg,thread=multi", "-smp", "2"], linux: ["maxcpus=1", "no_ipi_broadcast=1"] },
  /** One, whose clock counts instructions as nanoseconds. */
  counting: { qemu: ["-accel", "tcg", "-icount", "shift=0,sleep=off"], linux: [] },
};

export interface Boot {
  readonly series: Series;
  /** The name of the entry to run. */
  readonly main: string;
  /** It reaches the entry as `guestInput()`. */
  readonly input?: unknown;
  readonly kernelOptions?: readonly string[];
  readonly processors: keyof typeof PROCESSORS;
}

/** An initramfs with Node, a few programs and this package. */
export class Image {
  readonly #folder = fs.mkdtempSync(join(tmpdir(), "ac4a-guest-"));
  readonly #root = join(this.#folder, "root");
  #boots = 0;

  /** `entries` are scripts by name, and `files` are the sources of further files by their place in the guest. */
  static async build(entries: Record<string, string>, files: Record<string, string> = {}): Promise<Image> {
    const image = new Image();
    image.#addSystem();
    await image.#addCode(entries);
    for (const [to, from] of Object.entries(files)) image.#copy(from, to);
    execFileSync("sh", ["-ec", "find . | cpio --quiet -o -H newc -R 0:0 >../initramfs"], {
      cwd: image.#root,
    });
    fs.rmSync(image.#root, { recursive: true });
    return image;
  }

  /** Boots, and gives what the entry passed to `tellHost`, and all that was printed. */
  async boot<Told>({ series, main, input, kernelOptions = [], processors }: Boot) {
    const { qemu, linux } = PROCESSORS[processors];
    const serial = ["console", "told"].map((name) => join(this.#folder, `${name}-${this.#boots}`));
    this.#boots++;
    const options = [
      ...["console=ttyS0", "quiet", "panic=-1", "mitigations=off", MARK, ...linux, ...kernelOptions],
      ...[`AC4A_SERIES=${series}`, `AC4A_MAIN=${main}`],
      `AC4A_INPUT=${Buffer.from(JSON.stringify(input ?? {})).toString("hex")}`,
    ];
    const args = [
      ...qemu,
      ...["-cpu", "Nehalem", "-nic", "none", "-m", "2G", "-nodefaults", "-display", "none", "-no-reboot"],
      ...["-kernel", fetchKernel(series).image, "-initrd", join(this.#folder, "initramfs")],
      ...["-append", options.join(" "), ...serial.flatMap((path) => ["-serial", `file:${path}`])],
    ];
    const ended = promisify(execFile)("qemu-system-x86_64", args, { timeout: 3_000_000 });
    const failure = await ended.then(() => "", String);
    const [printed, told = ""] = serial.map((path) =>
      fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "",
    );
    const lines = told.split("\n").slice(0, -1);
    return { told: lines.map((line): Told => JSON.parse(line)), printed: printed + failure };
  }

  remove(): void {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  #addSystem(): void {
    for (const folder of ["usr/bin", "usr/lib", "usr/lib64", "etc", "proc", "sys", "dev", "w"])
      fs.mkdirSync(join(this.#root, folder), { recursive: true });
    for (const name of ["bin", "lib", "lib64"]) fs.symlinkSync(`usr/${name}`, join(this.#root, name));
    for (const name of PROGRAMS) this.#copyWithLibraries(`/bin/${name}`, `/usr/bin/${name}`);
    this.#copyWithLibraries(process.execPath, "/usr/local/bin/node");
    this.#copyWithLibraries("/usr/lib/x86_64-linux-gnu/libbpf.so.1");
    fs.symlinkSync("dash", join(this.#root, "usr/bin/sh"));
    for (const name of execFileSync("busybox", ["--list"], { encoding: "utf8" }).trim().split("\n")) {
      const path = join(this.#root, "usr/bin", name);
      if (!fs.existsSync(path)) fs.symlinkSync("busybox", path);
    }
    for (const series of Object.keys(SERIES) as Series[])
      this.#copy(fetchKernel(series).overlayModule, `/overlay-${series}.ko`);
    fs.writeFileSync(
      join(this.#root, "etc/passwd"),
      "root:x:0:0::/root:/bin/sh\nann:x:1000:1000::/w/home:/bin/sh\n",
    );
    fs.writeFileSync(join(this.#root, "init"), INIT, { mode: 0o755 });
  }

  async #addCode(entryPoints: Record<string, string>): Promise<void> {
    const source = join(import.meta.dirname, "../..");
    const object = join(this.#root, PACKAGE, "dist/enforcer.bpf.o");
    execFileSync(process.execPath, [join(source, "bpf/build.ts"), object]);
    await build({
      entryPoints,
      outdir: join(this.#root, CODE),
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      conditions: ["@ac4a/source"],
      external: ["koffi", "@ac4a/dashboard", "@ac4a/browser"],
      banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
      logLevel: "error",
    });
    this.#copy(join(source, "package.json"), `${PACKAGE}/src/package.json`);
    const koffi = fs.realpathSync(join(source, "node_modules/koffi"));
    const native = "@koromix/koffi-linux-x64";
    this.#copy(koffi, `${PACKAGE}/node_modules/koffi`);
    this.#copy(
      dirname(createRequire(join(koffi, "index.js")).resolve(native)),
      `${PACKAGE}/node_modules/${native}`,
    );
  }

  /** A Node that brings its own libraries looks for them in ../lib. */
  #copyWithLibraries(from: string, to = from): void {
    this.#copy(from, to);
    if (from.endsWith("busybox")) return;
    for (const [path] of execFileSync("ldd", [from], { encoding: "utf8" }).matchAll(/\/\S+/g))
      this.#copy(path, /^(\/usr)?\/lib/.test(path) ? path : `/usr/local/lib/${basename(path)}`);
  }

  #copy(from: string, to: string): void {
    fs.cpSync(fs.realpathSync(from), join(this.#root, to), { recursive: true, dereference: true });
  }
}
