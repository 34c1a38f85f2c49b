#include "shared/arguments.h"
#include "shared/keeper.h"

const char CAPABILITIES[] = " umask nice limits leftover-signal stop input stdin tty";

int main(int argc, char **argv) { return keeper_main(argc, argv); }
