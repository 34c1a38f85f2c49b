/** An argv as a shell would take it. */
export function commandLine(argv: readonly string[]): string {
  const quote = (word: string) =>
    /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return argv.map(quote).join(" ");
}

/** A command as it was typed: a shell line without the shell that lifesign put around it. */
export function typedCommand(argv: readonly string[]): string {
  const [program, flag, line] = argv;
  return argv.length === 3 && program === "/bin/sh" && flag === "-c" && line ? line : commandLine(argv);
}

export function formatSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "kB", "MB", "GB"][power]}`;
}

/** The two largest units, such as 3m05s. The page's clock ticks in whole seconds, so there are no tenths. */
export function formatDuration(ms: number): string {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const pair = (large: number, unit: string, small: number, smallUnit: string) =>
    `${Math.floor(large)}${unit}${String(Math.floor(small)).padStart(2, "0")}${smallUnit}`;
  if (seconds < 60) return seconds === 0 ? "<1s" : `${seconds}s`;
  if (seconds < 3600) return pair(seconds / 60, "m", seconds % 60, "s");
  if (seconds < 86_400) return pair(seconds / 3600, "h", (seconds % 3600) / 60, "m");
  return pair(seconds / 86_400, "d", (seconds % 86_400) / 3600, "h");
}

export function formatAge(ms: number): string {
  return ms < 1000 ? "just now" : `${formatDuration(ms)} ago`;
}

/** The local time of day, with the date unless it is today's. */
export function formatTime(time: number, now: number): string {
  const date = new Date(time);
  const clock = date.toTimeString().slice(0, 8);
  if (date.toDateString() === new Date(now).toDateString()) return clock;
  return `${date.toLocaleDateString("en", { month: "short", day: "numeric" })} ${clock}`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Matches this text literally, in any case. */
export function literal(text: string, flags = ""): RegExp {
  return new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), `i${flags}`);
}
