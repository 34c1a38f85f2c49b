#include "windows/priority.h"

static DWORD inherited_class;

void conditions_relax(void) {
  inherited_class = GetPriorityClass(GetCurrentProcess());
  SetPriorityClass(GetCurrentProcess(), NORMAL_PRIORITY_CLASS);
}

DWORD priority_class_of(int nice) {
  if (nice < -14) return REALTIME_PRIORITY_CLASS;
  if (nice < -7) return HIGH_PRIORITY_CLASS;
  if (nice < 0) return ABOVE_NORMAL_PRIORITY_CLASS;
  if (nice < 10) return NORMAL_PRIORITY_CLASS;
  return nice < 19 ? BELOW_NORMAL_PRIORITY_CLASS : IDLE_PRIORITY_CLASS;
}

DWORD priority_class_for(const struct conditions *conditions) { return conditions->has_nice ? priority_class_of(conditions->nice) : inherited_class; }
