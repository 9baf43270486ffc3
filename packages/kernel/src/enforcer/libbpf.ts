import { createRequire } from "node:module";
import type * as Koffi from "koffi";

export type Pointer = bigint;
export type Libbpf = ReturnType<typeof bind>;

export const PACKET_BYTES = 64;

let bound: Libbpf | undefined;

/** Bound on first use, so that the package can be imported where there is no libbpf. It loads nothing into the kernel. */
export function libbpf(): Libbpf {
  bound ??= bind(createRequire(import.meta.url)("koffi"));
  return bound;
}

function bind(koffi: typeof Koffi) {
  const library = koffi.load("libbpf.so.1");
  const func = <Args extends unknown[], Result = number>(declaration: string): ((...args: Args) => Result) =>
    library.func(declaration);
  const onSample = koffi.pointer(koffi.proto("int", ["void *", "void *", "size_t"]));
  return {
    errno: () => koffi.errno(),
    packet: koffi.address(koffi.alloc("uint8_t", PACKET_BYTES)),
    open: func<[string, null], Pointer | null>("void *bpf_object__open_file(const char *, void *)"),
    load: func<[Pointer]>("int bpf_object__load(void *)"),
    close: func<[Pointer], void>("void bpf_object__close(void *)"),
    mapFd: func<[Pointer, string]>("int bpf_object__find_map_fd_by_name(void *, const char *)"),
    nextProgram: func<[Pointer, Pointer | null], Pointer | null>(
      "void *bpf_object__next_program(void *, void *)",
    ),
    programName: func<[Pointer], string>("const char *bpf_program__name(void *)"),
    programFd: func<[Pointer]>("int bpf_program__fd(void *)"),
    setAutoload: func<[Pointer, boolean]>("int bpf_program__set_autoload(void *, bool)"),
    hasHook(name: string): boolean {
      const types = func<[], Pointer>("void *btf__load_vmlinux_btf()")();
      const id = func<[Pointer, string]>("int btf__find_by_name(void *, const char *)")(
        types,
        `bpf_lsm_${name}`,
      );
      func<[Pointer], void>("void btf__free(void *)")(types);
      return id > 0;
    },
    attach: func<[Pointer], Pointer | null>("void *bpf_program__attach(void *)"),
    detach: func<[Pointer]>("int bpf_link__destroy(void *)"),
    linkFd: func<[Pointer]>("int bpf_link__fd(void *)"),
    pin: func<[number, string]>("int bpf_obj_pin(int, const char *)"),
    update: func<[number, Uint8Array, Uint8Array, number]>(
      "int bpf_map_update_elem(int, void *, void *, uint64_t)",
    ),
    lookUp: func<[number, Uint8Array, Uint8Array]>("int bpf_map_lookup_elem(int, void *, void *)"),
    remove: func<[number, Uint8Array]>("int bpf_map_delete_elem(int, void *)"),
    run: func<[number, Uint8Array]>("int bpf_prog_test_run_opts(int, void *)"),
    consume: func<[Pointer]>("int ring_buffer__consume(void *)"),
    /** `take` must copy what it keeps. A negative result stops `consume`. */
    ringOf(map: number, take: (bytes: Buffer) => number): Pointer | null {
      const sample = (_: unknown, data: Pointer, size: number) => take(Buffer.from(koffi.view(data, size)));
      const create = library.func("ring_buffer__new", "void *", ["int", onSample, "void *", "void *"]);
      return create(map, koffi.register(sample, onSample), null, null);
    },
  };
}
