/* The keeper's whole life, from its arguments to its job's end. */
#ifndef LIFESIGN_KEEPER_H
#define LIFESIGN_KEEPER_H

/* Takes the program's arguments in UTF-8, and returns its exit code. */
int keeper_main(int count, char **words);

#endif
