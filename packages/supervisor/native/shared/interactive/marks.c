#include "shared/interactive/marks.h"

#include <inttypes.h>

#include "system/files.h"

enum { PERIODIC_BYTES = 64 << 10 };

/* Each kind has its own ring of slots in the file, so that a frequent kind never displaces a rare one. */
static const struct {
  const char *name;
  uint64_t slots;
} KINDS[MARK_KINDS] = {
    [MARK_START] = {"start", 1},
    [MARK_CLEAR] = {"clear", 2},
    [MARK_CLEAR_ALTERNATE] = {"clear", 2},
    [MARK_ENTER] = {"enter-alternate", 8},
    [MARK_LEAVE] = {"leave-alternate", 8},
    [MARK_RESIZE] = {"resize", 128},
    [MARK_PERIODIC] = {"periodic", 128},
};

void marks_describe(const struct marks *marks, enum mark_kind kind, const struct screen *screen, uint64_t offset, struct text *text) {
  struct terminal_size size = screen->cursor.size;
  text_add(text, "%" PRIu64 " %s %" PRIu64 " %d %d %d ", marks->serial, KINDS[kind].name, offset, size.columns, size.rows, screen->alternate);
  screen_describe(screen, text);
  text_add(text, "\n");
}

static int write_mark(struct marks *marks, enum mark_kind kind, const struct screen *screen, uint64_t offset) {
  char record[MARK_BYTES] = {0};
  struct text text = TEXT_IN(record);
  marks->serial++;
  marks_describe(marks, kind, screen, offset, &text);
  uint64_t slot = marks->counts[kind]++ % KINDS[kind].slots;
  for (enum mark_kind earlier = MARK_START; earlier < kind; earlier++) slot += KINDS[earlier].slots;
  return file_write_at(marks->file, slot * MARK_BYTES, record, sizeof record);
}

int marks_create(struct marks *marks, const struct screen *screen, uint64_t log_cap) {
  /* A small log must still hold several periodic marks in its tail. */
  uint64_t interval = log_cap / 8 < PERIODIC_BYTES ? log_cap / 8 : PERIODIC_BYTES;
  *marks = (struct marks){.file = file_create("terminal/marks"), .interval = interval, .next_periodic = interval};
  return marks->file < 0 ? -1 : write_mark(marks, MARK_START, screen, 0);
}

void marks_add(struct marks *marks, enum mark_kind kind, const struct screen *screen, uint64_t offset) { write_mark(marks, kind, screen, offset); }

void marks_add_periodic_if_due(struct marks *marks, const struct screen *screen, uint64_t offset) {
  if (offset < marks->next_periodic || !screen_is_settled(screen)) return;
  marks->next_periodic = offset + marks->interval;
  write_mark(marks, MARK_PERIODIC, screen, offset);
}
