// The hooks. This program is the same for every policy: grants and rules reach it as the contents of maps.
#include "hook.h"

// The kernel lets only programs with a GPL-compatible licence attach to LSM hooks.
char LICENSE[] SEC("license") = "Dual MIT/GPL";

// Files

HOOK(file_open) {
  struct file *file = (void *)args[0];
  u32 mode = file->f_mode;
  if (mode & FMODE_READ && at_file(op, file, READ, 0)) return 1;
  // Creating the file was its first write.
  return (mode & FMODE_WRITE || file->f_flags & O_TRUNC) && at_file(op, file, WRITE, mode & FMODE_CREATED ? AGAIN : 0);
}

HOOK(mmap_file) {
  struct file *file = (void *)args[0];
  if (!file || file->f_flags & OPENED_TO_RUN) return 0;
  if (at_file(op, file, READ, AGAIN)) return 1;
  if (args[3] & MAP_SHARED && file->f_mode & FMODE_WRITE && at_file(op, file, WRITE, AGAIN | MAPPED)) return 1;
  // The dynamic loader can run a program without any exec.
  return args[2] & PROT_EXEC && at_file(op, file, MAP, AGAIN);
}

HOOK(bprm_check_security) { return at_file(op, ((struct linux_binprm *)args[0])->file, RUN, 0); }

#define MOUNT_OF(arg) ((struct path *)args[arg])->mnt
#define ENTRY_HOOK(name) HOOK(name) { return at(op, MOUNT_OF(0), (void *)args[1], WRITE, 0); }
#define CHANGE_HOOK(name) HOOK(name) { return at(op, MOUNT_OF(0), ((struct path *)args[0])->dentry, WRITE, AGAIN); }

ENTRY_HOOK(path_mknod)
ENTRY_HOOK(path_mkdir)
ENTRY_HOOK(path_rmdir)
// A link in place of a folder decides what is found below it.
HOOK(path_symlink) {
  return diverts(op, MOUNT_OF(0), (void *)args[1], S_IFLNK) || at(op, MOUNT_OF(0), (void *)args[1], WRITE, WHOLE_TREE);
}
CHANGE_HOOK(path_truncate)
CHANGE_HOOK(path_chmod)
CHANGE_HOOK(path_chown)
// From Linux 6.2.
HOOK(file_truncate) { return at_file(op, (void *)args[0], WRITE, AGAIN); }

// A file that loses a name lives on under its others, where no rule may find it any more. So that is a read too.
static __always_inline int leave_to_others(struct operation *op, void *mount, struct dentry *dentry) {
  return has_other_names(dentry) && at(op, mount, dentry, READ, 0);
}

HOOK(path_unlink) {
  return leave_to_others(op, MOUNT_OF(0), (void *)args[1]) || at(op, MOUNT_OF(0), (void *)args[1], WRITE, 0);
}

// A new name gives access to the old one's contents, so it reads and writes the old and writes the new.
static __always_inline int rename(struct operation *op, void *mount, struct dentry *from, struct dentry *to) {
  u32 type = BPF_CORE_READ(from, d_inode, i_mode) & S_IFMT;
  u32 flags = type == S_IFDIR || type == S_IFLNK ? WHOLE_TREE : 0;
  if (flags && diverts(op, mount, to, type)) return 1;
  return at(op, mount, from, READ, flags) || at(op, mount, from, WRITE, flags) || at(op, mount, to, WRITE, flags);
}

HOOK(path_link) { return rename(op, MOUNT_OF(1), (void *)args[0], (void *)args[2]); }

HOOK(path_rename) {
  struct dentry *from = (void *)args[1], *to = (void *)args[3];
  void *mount = MOUNT_OF(0);
  if (leave_to_others(op, mount, to)) return 1;
  return rename(op, mount, from, to) || (args[4] & RENAME_EXCHANGE && rename(op, mount, to, from));
}

// Sockets

static __always_inline int to_address(struct operation *op, u16 port, u32 flags) {
  u32 *words = op->address;
  // The unspecified address leads to this machine.
  if (!words[0] && !words[1] && !words[3]) {
    if (words[2] == 0xffff0000) words[3] = 0x0100007f;
    else if (!words[2]) words[3] = 0x01000000;
  }
  op->kind = CONNECT;
  op->flags = flags;
  op->number = __builtin_bswap16(port);
  return decide_number(op);
}

static __always_inline void set_ipv4(struct operation *op, u32 address) {
  op->address[0] = op->address[1] = 0;
  op->address[2] = 0xffff0000;
  op->address[3] = address;
}

static __always_inline int to_name(struct operation *op, struct socket *socket, void *name) {
  u16 own = BPF_CORE_READ(socket, sk, __sk_common.skc_family);
  if (own != AF_INET && own != AF_INET6) return 0;
  struct sockaddr_in6 to;
  if (bpf_probe_read_kernel(&to, sizeof to, name)) return 1;
  // An IPv4 socket reads any name as IPv4, and an IPv6 one takes both.
  if (own == AF_INET || to.family == AF_INET) set_ipv4(op, ((struct sockaddr_in *)&to)->address);
  else __builtin_memcpy(op->address, to.address, sizeof to.address);
  return to_address(op, to.port, 0);
}

static __always_inline int to_unix(struct operation *op, struct unix_sock *other, u32 flags) {
  // One of a pair has no address. An abstract address has no path, and could stand for any socket.
  if (!BPF_CORE_READ(other, addr)) return 0;
  struct dentry *dentry = BPF_CORE_READ(other, path.dentry);
  aim(op, BPF_CORE_READ(other, path.mnt), dentry);
  op->kind = SOCKET;
  op->flags = dentry ? flags : flags | WHOLE_TREE;
  if (dentry) {
    start_climb(op);
    return decide_path(op);
  }
  struct confinement *own = confinement();
  return !own || decide(op, own->root.rows[SOCKET][TREE]);
}

// Sending on a socket that is connected already, or was accepted.
static __always_inline int to_peer(struct operation *op, struct socket *socket) {
  struct sock *sk = BPF_CORE_READ(socket, sk);
  u16 family = BPF_CORE_READ(sk, __sk_common.skc_family);
  if (family == AF_UNIX) {
    struct unix_sock *peer = (void *)BPF_CORE_READ((struct unix_sock *)sk, peer);
    return peer && to_unix(op, BPF_CORE_READ(peer, addr) ? peer : (void *)sk, AGAIN);
  }
  u16 port = BPF_CORE_READ(sk, __sk_common.skc_dport);
  if (family != AF_INET && family != AF_INET6) return 0;
  if (family == AF_INET) set_ipv4(op, BPF_CORE_READ(sk, __sk_common.skc_daddr));
  else bpf_core_read(op->address, sizeof op->address, &sk->__sk_common.skc_v6_daddr);
  // A UDP socket can be connected to port 0.
  u32 *words = op->address;
  return (port || words[0] || words[1] || words[3]) && to_address(op, port, AGAIN);
}

// Other protocols have ways to reach an address that the hooks below would not see.
HOOK(socket_create) {
  int family = args[0], type = args[1], protocol = args[2], by_kernel = args[3];
  if (by_kernel || family == AF_UNIX || (family == AF_NETLINK && protocol == NETLINK_ROUTE)) return 0;
  if (family != AF_INET && family != AF_INET6) return bar(op, OTHER_PROTOCOL);
  if (type == SOCK_STREAM && (!protocol || protocol == IPPROTO_TCP)) return 0;
  if (type == SOCK_DGRAM && (!protocol || protocol == IPPROTO_UDP)) return 0;
  return bar(op, OTHER_PROTOCOL);
}

HOOK(socket_connect) {
  u16 family = 0;
  if (bpf_probe_read_kernel(&family, sizeof family, (void *)args[1])) return 1;
  // No family means to disconnect.
  return family && to_name(op, (void *)args[0], (void *)args[1]);
}

HOOK(socket_sendmsg) {
  struct msghdr *message = (void *)args[1];
  if (to_peer(op, (void *)args[0])) return 1;
  return message->msg_name && message->msg_namelen && to_name(op, (void *)args[0], message->msg_name);
}

HOOK(unix_stream_connect) { return to_unix(op, (void *)args[1], 0); }

HOOK(unix_may_send) {
  struct socket *from = (void *)args[0], *to = (void *)args[1];
  struct unix_sock *own = (void *)BPF_CORE_READ(from, sk);
  struct sock *other = BPF_CORE_READ(to, sk);
  return to_unix(op, (void *)other, BPF_CORE_READ(own, peer) == other ? AGAIN : 0);
}

// A descriptor may be older than what the history now holds, or have come from outside.
HOOK(file_permission) {
  struct file *file = (void *)args[0];
  u32 mask = args[1];
  if (file->f_inode->i_sb->s_magic == PIPE_FS) return 0;
  if ((file->f_inode->i_mode & S_IFMT) == S_IFSOCK) return mask & MAY_WRITE && to_peer(op, file->private_data);
  if (mask & MAY_READ && at_file(op, file, READ, AGAIN)) return 1;
  return mask & MAY_WRITE && at_file(op, file, WRITE, AGAIN);
}

// Processes

static __always_inline int is_outside(struct task_struct *task) {
  return task->cgroups->dfl_cgrp->kn->id != bpf_get_current_cgroup_id();
}

HOOK(ptrace_access_check) {
  struct task_struct *target = (void *)args[0];
  // `ps` looks at every process, which is not worth an entry each.
  if (!(args[1] & PTRACE_MODE_ATTACH)) return is_outside(target);
  return is_outside(target) ? bar(op, OUTSIDE_PROCESS) : as_user(op, TRACE, target->real_cred->uid.val);
}

HOOK(ptrace_traceme) {
  return is_outside((void *)args[0]) ? bar(op, OUTSIDE_PROCESS) : as_user(op, TRACE, bpf_get_current_uid_gid());
}

HOOK(task_fix_setuid) {
  const struct cred *next = (void *)args[0], *old = (void *)args[1];
  u32 effective = next->euid.val, real = next->uid.val, saved = next->suid.val, files = next->fsuid.val;
  if (effective != old->euid.val && as_user(op, BECOME, effective)) return 1;
  if (real != old->uid.val && real != effective && as_user(op, BECOME, real)) return 1;
  if (saved != old->suid.val && saved != effective && saved != real && as_user(op, BECOME, saved)) return 1;
  return files != old->fsuid.val && files != effective && as_user(op, BECOME, files);
}

// The ways out: another cgroup, mounts of its own, BPF, the host process, and typing into the host's terminal.
HOOK(task_alloc) { return args[1] & CLONE_INTO_CGROUP && bar(op, OTHER_CGROUP); }
HOOK(userns_create) { return bar(op, USER_NAMESPACE); }
HOOK(bpf) { return bar(op, BPF_CALL); }
HOOK(task_kill) { return is_outside((void *)args[0]) && bar(op, OUTSIDE_PROCESS); }
// A file can signal its owner, who may be outside. That signal must stay the usual one.
HOOK(file_fcntl) { return (u32)args[1] == F_SETSIG && bar(op, OUTSIDE_PROCESS); }

static __always_inline int types(u32 request) { return request == TIOCSTI || request == TIOCLINUX; }
HOOK(file_ioctl) { return types(args[1]) && bar(op, TERMINAL_INPUT); }
// From Linux 6.8, and in late releases of earlier ones.
HOOK(file_ioctl_compat) { return types(args[1]) && bar(op, TERMINAL_INPUT); }

static __always_inline int observe(struct operation *op, enum kind kind, struct task_struct *task) {
  if (task->pid == task->tgid) as_user(op, kind, task->real_cred->uid.val);
  return 0;
}

PROGRAM("tp_btf", sched_process_fork) { return observe(op, FORK, (void *)args[1]); }
PROGRAM("tp_btf", sched_process_exit) { return observe(op, EXIT, (void *)args[0]); }
