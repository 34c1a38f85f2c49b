// The shell programs behind a check command. Each waits for a line on its standard input before it acts.

export const SHELL = "/bin/sh";

/** Runs the line in $2 under the umask in $1. The wait lets its caller set its limits and tell the guard its PID. */
export const GATED_CHECK = `read -r go || exit; umask "$1"; exec ${SHELL} -c "$2" < /dev/null`;

/**
 * Reads a process group, then waits for a second line. If its input ends first, its caller has died, so it kills the
 * group and runs `killMarked`.
 */
export const guardScript = (killMarked: string) => `
read -r group || exit
read -r finished && exit
kill -s KILL -- "-$group"
${killMarked}`;
