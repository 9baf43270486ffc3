// What all hooks share: finding the confinement, and the row of a path, an address or a user.
#pragma once
#include "rules.h"

static __always_inline struct confinement *confinement(void) {
  u64 cgroup = bpf_get_current_cgroup_id();
  u32 slot = cgroup % SLOTS;
  struct confinement *own = bpf_map_lookup_elem(&confinements, &slot);
  return own && own->cgroup == cgroup ? own : 0;
}

static __always_inline int verdict(int refused) {
  if (!refused) return 0;
  // Keeps the compiler from computing the result, whose range the verifier must be able to see.
  asm volatile("");
  return -EPERM;
}

// The body sees the hook's arguments, and says whether to refuse. It runs for confined processes only.
#define PROGRAM(section, name) \
  static __always_inline int on_##name(u64 *args, struct operation *op); \
  SEC(section "/" #name) int name(u64 *args) { \
    if (!confinement()) return 0; \
    struct operation op = {}; \
    return verdict(on_##name(args, &op)); \
  } \
  static __always_inline int on_##name(u64 *args, struct operation *op)
#define HOOK(name) PROGRAM("lsm", name)

// Writing to these could end the confinement, so no grant allows it.
static __always_inline int controls_kernel(struct dentry *dentry) {
  u32 magic = BPF_CORE_READ(dentry, d_sb, s_magic);
  return magic == CGROUP2_FS || magic == CGROUP_FS || magic == BPF_FS || magic == PROC_FS || magic == SYS_FS;
}

__noinline int decide_path(struct operation *op) {
  struct confinement *own = confinement();
  if (!op || !own) return 1;
  int reached = climb_to_root(op);
  // Pipes and memory files have no path. Running one is like running a file that no label covers.
  if (reached == INTERNAL)
    return op->kind == RUN || op->kind == MAP ? decide(op, own->root.rows[RUN][BELOW]) : 0;
  if (reached != AT_ROOT || (op->kind == WRITE && controls_kernel((void *)op->dentry))) return decide(op, 0);
  u32 row = row_of(op, &own->root);
  u32 alias = own->aliases ? alias_of(op, own->aliases) : 0;
  return decide(op, row) || (alias && alias != row && decide(op, alias));
}

static __always_inline int at(struct operation *op, void *mount, void *dentry, enum kind kind, u32 flags) {
  aim(op, mount, dentry);
  start_climb_directly(op, mount, dentry);
  op->kind = kind;
  op->flags = flags;
  return decide_path(op);
}

static __always_inline int at_file(struct operation *op, struct file *file, enum kind kind, u32 flags) {
  // The file behind one of overlayfs has been decided under the name that it was asked for by.
  return !(file->f_mode & FMODE_NOACCOUNT) && at(op, file->f_path.mnt, file->f_path.dentry, kind, flags);
}

static __always_inline u32 find(u32 list, u32 *value) {
  struct prefix key = { 32 + 128, list, { value[0], value[1], value[2], value[3] } };
  u32 *found = bpf_map_lookup_elem(&prefixes, &key);
  return found ? *found : 0;
}

// A user's id, or an address and a port.
__noinline int decide_number(struct operation *op) {
  struct confinement *own = confinement();
  if (!op || !own) return 1;
  u32 list = own->lists + op->kind;
  if (op->kind == CONNECT) list = find(list, op->address);
  u32 number[4] = { __builtin_bswap32(op->number) };
  return decide(op, find(list, number));
}

static __always_inline int as_user(struct operation *op, enum kind kind, u32 user) {
  op->kind = kind;
  op->number = user;
  return decide_number(op);
}

static __always_inline int bar(struct operation *op, enum attempt attempt) {
  op->kind = BARRED;
  op->number = attempt;
  run_row(op, 0);
  return 1;
}

// Whether a link, or a folder that may hold one, would lie on a path that a grant or a rule names.
__noinline int is_named(struct operation *op) {
  struct confinement *own = confinement();
  if (!op || !own) return 1;
  if (climb_to_root(op) != AT_ROOT) return 0;
  struct label *label = descend(op, &own->root);
  return !label || (!op->depth && (op->number == S_IFLNK || label->sketch));
}

// Each new guard resolves the paths of its configuration again, so such a link would move that grant or rule.
static __always_inline int diverts(struct operation *op, void *mount, void *dentry, u32 type) {
  aim(op, mount, dentry);
  start_climb(op);
  op->number = type;
  return is_named(op) && bar(op, NAMED_PATH);
}
