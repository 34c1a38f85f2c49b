/** An argv as a shell would take it. */
export function commandLine(argv: readonly string[]): string {
  const quote = (word: string) =>
    /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return argv.map(quote).join(" ");
}

/** A command as it was typed: a shell line without the shell that lifesign put around it. */
export function typedCommand(argv: readonly string[]): string {
  if (argv.length === 5 && argv.slice(0, 4).join(" ") === "cmd.exe /d /s /c") return argv[4] as string;
  const [program, flag, line, name, item = ""] = argv;
  if (program !== "/bin/sh" || flag !== "-c" || !line) return commandLine(argv);
  if (argv.length === 3) return line;
  // `run --each --shell` passes its item as "$1". It is shown in its place, unless the line has quotes around that.
  const isForItem = argv.length === 5 && name === "sh" && line.includes('"$1"') && !/'"\$1"'|\$\{1/.test(line);
  return isForItem ? line.replaceAll('"$1"', () => commandLine([item])) : commandLine(argv);
}

/** A line for a shell that runs the command in a folder, if one is known. */
export function commandInFolder(command: readonly string[], folder: string | null): string {
  return folder === null ? commandLine(command) : `${commandLine(["cd", folder])} && ${commandLine(command)}`;
}
