// All that the host tells the program, and hears back. src/enforcer/layout.ts has the other side of each layout.
#pragma once
#include "kernel.h"

#define SLOTS 1024
#define RULES 32
#define TIMERS 4
#define CELLS 4096
#define TABLE_WORDS (1 << 18)
#define LABEL_DEPTH 16
#define LABEL_EDGES 48
#define CHUNK 20
#define DIRECT_DEPTH 8
#define DEEPEST 256
#define PATH_BYTES 1024

// The kinds up to SOCKET are about a path.
enum kind { READ, WRITE, RUN, MAP, SOCKET, CONNECT, TRACE, BECOME, FORK, EXIT, BARRED };
// What no grant allows, since it could end the confinement or get around it.
enum attempt { OTHER_PROTOCOL, OUTSIDE_PROCESS, OTHER_CGROUP, USER_NAMESPACE, BPF_CALL, TERMINAL_INPUT, NAMED_PATH };
enum reach { SELF, BELOW, TREE };
enum flag { REFUSED = 1, AGAIN = 2, WHOLE_TREE = 4, MAPPED = 8, UNPLACED = 16 };

// A path that a grant or a rule names, with the row for each kind of operation at it and below it.
// Its id is the parent of the edges to further labels. Its sketch has a bit for each, which spares most look-ups.
#define SKETCH_BIT(length, initial) (((length) * 7 + (initial)) & 31)
struct label { u32 id, sketch, rows[SOCKET + 1][TREE + 1]; };
struct edge { u32 parent; u8 name[CHUNK]; };
// An address under `list`, or a port or a user's id. The longest prefix wins.
struct prefix { u32 bits, list, value[4]; };

// The host changes a command's labels and rows only while its cgroup is frozen.
struct confinement {
  u64 cgroup;
  struct label root;
  // The parent of the edges that are inode numbers, if any watched file has other names.
  u32 aliases;
  // The first of the lists of prefixes, one for each kind.
  u32 lists, unused;
};

// One rule's part in an operation. A column is a place in `tables`, with a word for each state; 0 is none.
struct move { u32 cell, stops, first, again, denied; };
// Row 0 refuses, and the row that is granted and concerns no rule is FREE. Neither is in the map.
#define FREE 0xffffffff
struct row { u32 granted, lenient, count; struct move moves[RULES]; };

// A word of a table is the next state, then whether the rule fires, then which timers start anew.
#define STATE_OF(word) ((word) & 0xffff)
#define FIRES(word) ((word) >> 16 & 1)
#define RESTARTS(word, timer) ((word) >> (17 + (timer)) & 1)

// A step from before the machine booted started its timer below zero.
struct timer { s64 started, within; u32 column, unused; };
struct cell { u32 state, timed; struct timer timers[TIMERS]; };
struct history { struct bpf_spin_lock lock; u32 unused; struct cell cells[CELLS]; };
struct tables { u32 words[TABLE_WORDS]; };

enum errand { LOOK, SWAP, PUT };
struct slot { u32 index, expected; struct cell cell; };
struct mailbox { u32 errand, count; u64 now; struct slot slots[RULES]; };

struct event {
  u64 cgroup;
  u32 kind, flags, row, stopped, alerted, number, address[4], length;
  // The names of a path from the last to the first, each ending in a NUL.
  char names[PATH_BYTES + 256];
};

#define MAP_OF(name, kind, key_type, value_type, most, flags) \
  struct { \
    __uint(type, kind); \
    __uint(max_entries, most); \
    __uint(map_flags, flags); \
    __type(key, key_type); \
    __type(value, value_type); \
  } name SEC(".maps")

// By cgroup id modulo SLOTS, since storage on a task can be busy when it is wanted. The host picks ids that differ.
MAP_OF(confinements, ARRAY, u32, struct confinement, SLOTS, 0);
// How many events each has had, whether or not the buffer had room.
MAP_OF(reports, ARRAY, u32, u64, SLOTS, 0);
MAP_OF(labels, HASH, struct edge, struct label, 1 << 18, NO_PREALLOC);
MAP_OF(prefixes, LPM_TRIE, struct prefix, u32, 1 << 18, NO_PREALLOC);
MAP_OF(rows, HASH, u32, struct row, 1 << 16, NO_PREALLOC);
MAP_OF(tables, ARRAY, u32, struct tables, 1, 0);
MAP_OF(history, ARRAY, u32, struct history, 1, 0);
MAP_OF(mailbox, ARRAY, u32, struct mailbox, 1, 0);

struct {
  __uint(type, RINGBUF);
  __uint(max_entries, 1 << 22);
} events SEC(".maps");
