/* Gives the bytes to the keeper as a terminal job's output. The first two choose the terminal's size. */
#include <assert.h>
#include <string.h>

#include "shared/interactive/screen.h"

enum { PROMISED_BYTES = 400 };

static struct screen follow(struct terminal_size size, const char *bytes, size_t length, size_t piece) {
  struct screen screen;
  enum screen_event event;
  screen_init(&screen, size);
  for (size_t done = 0; done < length;) {
    done += screen_follow(&screen, bytes + done, length - done < piece ? length - done : piece, &event);
    struct position at = screen.cursor.at;
    assert(at.row >= 0 && at.row < size.rows && at.column >= 0 && at.column <= size.columns);
  }
  return screen;
}

static void describe(const struct screen *screen, char description[2 * PROMISED_BYTES]) {
  struct text text = {description, 2 * PROMISED_BYTES, 0};
  screen_describe(screen, &text);
  assert(text.length < PROMISED_BYTES);
}

static int side_of(char byte) { return byte < 0 ? MAX_TERMINAL_SIDE + 1 + byte : MIN_TERMINAL_SIDE + byte; }

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
  if (length < 2) return 0;
  struct terminal_size size = {side_of(bytes[0]), side_of(bytes[1])};
  struct screen whole = follow(size, bytes + 2, length - 2, length), split = follow(size, bytes + 2, length - 2, 1);

  /* How the output is cut into reads makes no difference. */
  char description[2 * PROMISED_BYTES], other[2 * PROMISED_BYTES];
  describe(&whole, description);
  describe(&split, other);
  assert(strcmp(description, other) == 0);

  /* The description puts a fresh terminal in the same state. */
  struct screen restored = follow(size, description, strlen(description), sizeof description);
  assert(restored.alternate == whole.alternate && restored.modes == whole.modes && restored.style.attributes == whole.style.attributes);
  assert(restored.cursor.top == whole.cursor.top && restored.cursor.bottom == whole.cursor.bottom);
  assert(cursor_address(&restored.cursor).column == cursor_address(&whole.cursor).column);
  assert(whole.cursor.relative || restored.cursor.at.row == whole.cursor.at.row);
  return 0;
}
