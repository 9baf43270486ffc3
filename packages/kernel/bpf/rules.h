// Runs the rules' tables. One lock covers testing and advancing, so concurrent processes lose no step.
#pragma once
#include "paths.h"

#define WORD(tables, column, cell) (tables)->words[((column) + (cell)->state) % TABLE_WORDS]

static __always_inline void *only(void *map) {
  u32 zero = 0;
  return bpf_map_lookup_elem(map, &zero);
}

static __always_inline void expire(struct cell *cell, struct tables *tables, s64 now) {
  if (!cell->timed) return;
#pragma unroll
  for (int at = 0; at < TIMERS; at++) {
    struct timer *timer = &cell->timers[at];
    if (!timer->started || now <= timer->started + timer->within) continue;
    cell->state = STATE_OF(WORD(tables, timer->column, cell));
    timer->started = 0;
  }
}

// State never passes through the buffer, so a full one loses only detail.
__noinline int report(struct operation *op, u32 row, u32 stopped, u32 alerted) {
  if (!op) return 0;
  u64 cgroup = bpf_get_current_cgroup_id();
  u32 slot = cgroup % SLOTS;
  u64 *count = bpf_map_lookup_elem(&reports, &slot);
  if (count) __sync_fetch_and_add(count, 1);
  struct event *event = bpf_ringbuf_reserve(&events, sizeof *event, 0);
  if (!event) return 0;
  event->cgroup = cgroup;
  event->kind = op->kind;
  event->flags = op->flags;
  event->row = row;
  event->stopped = stopped;
  event->alerted = alerted;
  event->number = op->number;
  __builtin_memcpy(event->address, op->address, sizeof event->address);
  volatile u32 *length = &event->length;
  *length = 0;
  if (op->dentry) start_climb(op);
  int reached = !op->dentry || is_at_root(op) ? AT_ROOT : CLIMBING;
  for (int step = 0; step < 64 && reached == CLIMBING && *length < PATH_BYTES; step++) {
    op->depth = 0;
    reached = climb(op);
    if (op->depth) *length += bpf_probe_read_kernel_str(&event->names[*length % PATH_BYTES], 256, (void *)op->names[0]);
  }
  if (reached != AT_ROOT) event->flags |= UNPLACED;
  bpf_ringbuf_submit(event, NO_WAKEUP);
  return 0;
}

// Tests an operation against a row, and makes it a step of the history. Nonzero refuses it.
__noinline int run_row(struct operation *op, u32 id) {
  if (!op) return 1;
  struct row *row = bpf_map_lookup_elem(&rows, &id);
  struct tables *all = only(&tables);
  struct history *past = only(&history);
  // Writes through a shared mapping could not be followed.
  if (!row || !all || !past || (op->flags & MAPPED && row->count && !row->lenient)) {
    op->flags |= REFUSED;
    report(op, 0, 0, 0);
    return 1;
  }

  u64 now = bpf_ktime_get_boot_ns();
  volatile u32 *flags = &op->flags;
  u32 stopped = 0, alerted = 0, moved = 0;
  bpf_spin_lock(&past->lock);
#pragma nounroll
  for (u32 at = 0; at < RULES && at < row->count; at++) {
    struct move *move = &row->moves[at];
    struct cell *cell = &past->cells[move->cell % CELLS];
    u32 first = move->first, again = move->again;
    u32 column = *flags & AGAIN ? again : first;
    expire(cell, all, now);
    if (column) stopped |= (FIRES(WORD(all, column, cell)) & move->stops) << at;
  }
  if (!row->lenient && (stopped || !row->granted)) *flags |= REFUSED;
#pragma nounroll
  for (u32 at = 0; at < RULES && at < row->count; at++) {
    struct move *move = &row->moves[at];
    struct cell *cell = &past->cells[move->cell % CELLS];
    u32 first = move->first, again = move->again, denied = move->denied;
    u32 column = *flags & REFUSED ? denied : *flags & AGAIN ? again : first;
    if (!column) continue;
    u32 word = WORD(all, column, cell);
    alerted |= (FIRES(word) & ~move->stops) << at;
    moved |= cell->state ^ STATE_OF(word);
    cell->state = STATE_OF(word);
    if (!cell->timed) continue;
#pragma unroll
    for (int timer = 0; timer < TIMERS; timer++)
      if (RESTARTS(word, timer)) cell->timers[timer].started = now;
  }
  bpf_spin_unlock(&past->lock);

  if (stopped || alerted || moved || !row->granted) report(op, id, stopped, alerted);
  return *flags & REFUSED;
}

static __always_inline int decide(struct operation *op, u32 row) { return row != FREE && run_row(op, row); }

// The host's way to the cells, under the same lock. It is only ever run by hand. Nonzero says that a swap failed.
SEC("tc")
int exchange(void *unused) {
  struct mailbox *mail = only(&mailbox);
  struct tables *all = only(&tables);
  struct history *past = only(&history);
  if (!mail || !all || !past) return 1;
  u64 now = mail->now = bpf_ktime_get_boot_ns();
  u32 differs = 0;
  bpf_spin_lock(&past->lock);
#pragma nounroll
  for (u32 at = 0; at < RULES && at < mail->count; at++) {
    struct slot *slot = &mail->slots[at];
    struct cell *cell = &past->cells[slot->index % CELLS];
    if (mail->errand == PUT) *cell = slot->cell;
    expire(cell, all, now);
    if (mail->errand == SWAP) differs |= cell->state ^ slot->expected;
  }
#pragma nounroll
  for (u32 at = 0; at < RULES && at < mail->count; at++) {
    struct slot *slot = &mail->slots[at];
    struct cell *cell = &past->cells[slot->index % CELLS];
    if (mail->errand == SWAP && !differs) {
      cell->state = slot->cell.state;
#pragma unroll
      for (int timer = 0; timer < TIMERS; timer++) {
        s64 started = slot->cell.timers[timer].started;
        s64 *running = &cell->timers[timer].started;
        if (started && (!*running || started > *running)) *running = started;
      }
    }
    slot->cell = *cell;
  }
  bpf_spin_unlock(&past->lock);
  return differs != 0;
}
