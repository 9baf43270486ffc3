import type { Permission } from "@ac4a/core";
import type { Vocabulary } from "./vocabulary.ts";

/** Mapping a file from here as code is loading a library. From anywhere else, it is running a program. */
export const LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"];

const DEVICES = ["null", "zero", "full", "random", "urandom", "tty"].map((name) => `/dev/${name}`);

const SETTINGS = [
  ...["ld.so.cache", "ld.so.preload", "alternatives", "localtime", "locale.alias", "os-release", "terminfo"],
  ...["passwd", "group", "nsswitch.conf", "hosts", "host.conf", "resolv.conf", "gai.conf", "services"],
  ...["ssl/certs", "ssl/openssl.cnf", "gitconfig"],
].map((name) => `/etc/${name}`);

const KERNEL = ["/proc", "/sys/devices/system/cpu", "/sys/fs/cgroup", "/sys/kernel/mm"];

/** What every command may do without a grant, because programs need it to start. Rules still apply to it. */
export function baseOf(vocabulary: Vocabulary): Permission[] {
  const readable = ["/usr", "/bin", "/sbin", ...LIBRARIES, ...SETTINGS, ...KERNEL, ...DEVICES];
  return [
    ...readable.map((path) => vocabulary.need("read", vocabulary.locate(path))),
    ...DEVICES.map((path) => vocabulary.need("write", vocabulary.locate(path))),
  ];
}
