/** The argv that gives a line to the system's shell: /bin/sh or, on Windows, cmd.exe without its AutoRun commands. */
export function shellCommand(line: string, platform = process.platform): string[] {
  return platform === "win32" ? ["cmd.exe", "/d", "/s", "/c", line] : ["/bin/sh", "-c", line];
}
