// On Windows an exit code has 32 bits, and the system ends a program that crashes with the code of its exception.

const CRASHES: Record<number, string> = {
  2147483651: "breakpoint",
  3221225477: "access violation",
  3221225478: "failed read of a page",
  3221225495: "out of memory",
  3221225501: "illegal instruction",
  3221225614: "floating-point division by zero",
  3221225620: "division by zero",
  3221225621: "integer overflow",
  3221225622: "privileged instruction",
  3221225725: "stack overflow",
  3221226356: "heap corruption",
  3221226505: "abort or stack buffer overrun",
  3221227010: "fail-fast exception",
  3762504530: "unhandled .NET exception",
  3765269347: "unhandled C++ exception",
};

/** Codes that Windows gives a program which did not crash. */
const OTHER_ENDINGS: Record<number, string> = {
  3221225595: "not a program for this system",
  3221225781: "DLL not found",
  3221225785: "function not found in a DLL",
  3221225786: "Ctrl-C or Ctrl-Break",
  3221225794: "DLL failed to start",
};

/** Windows writes its status codes, which have this bit set, in hexadecimal. */
const FIRST_STATUS_CODE = 0x80000000;

/** What an exit code means on Windows, such as "crash: access violation". Undefined for a program's own code. */
export const exitCodeMeaning = (code: number): string | undefined =>
  CRASHES[code] ? `crash: ${CRASHES[code]}` : OTHER_ENDINGS[code];

/** An exit code as people look it up: "3", or "0xC0000005 (crash: access violation)". */
export function exitCodeText(code: number): string {
  if (code < FIRST_STATUS_CODE) return String(code);
  const meaning = exitCodeMeaning(code);
  return `0x${code.toString(16).toUpperCase()}${meaning ? ` (${meaning})` : ""}`;
}

/** How a command ended, to follow its name: "exited with code 3", "was ended by SIGKILL". */
export function exitText({ code, signal }: { code: number | null; signal: string | null }): string {
  if (signal) return `was ended by ${signal}`;
  return code === null ? "exited" : `exited with code ${exitCodeText(code)}`;
}
