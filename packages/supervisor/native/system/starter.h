/* The keeper's link to the process that spawned it: its standard input and output. */
#ifndef LIFESIGN_SYSTEM_STARTER_H
#define LIFESIGN_SYSTEM_STARTER_H

/* Closes every inherited descriptor but the three standard ones. A leaked pipe or lock would be held for the job's life. */
void starter_drop_inheritance(void);

/* What the starter cannot know about the keeper, as words that each follow a space, for the end of the answer "ready". */
const char *starter_facts(void);

/* Prints the keeper's one-line answer, as printf does. */
void starter_answer(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Returns when the starter has closed the keeper's standard input, or has died. */
void starter_await_release(void);

/* Closes standard output, which tells the starter that the report is ready to read. */
void starter_disconnect(void);

#endif
