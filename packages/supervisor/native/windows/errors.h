/* Windows's errors as errno values, which the shared code and the report use. */
#ifndef LIFESIGN_WINDOWS_ERRORS_H
#define LIFESIGN_WINDOWS_ERRORS_H

/* Sets errno from the thread's last error, and returns -1. An error that has no errno becomes 100,000 plus its own number. */
int fail_with_last_error(void);

#endif
