/* Dies of an access violation, without the dialog that would wait for a person. */
#include <windows.h>

int main(void) {
  SetErrorMode(SEM_NOGPFAULTERRORBOX);
  static int *volatile nowhere;
  return *nowhere;
}
