const EVERYWHERE = "PATH HOME USER LOGNAME SHELL LANG LC_ALL TZ TMPDIR LIFESIGN_HOME";
/** Many programs for Windows do not start, or cannot find their settings, without these. */
const ON_WINDOWS =
  "APPDATA COMPUTERNAME ComSpec HOMEDRIVE HOMEPATH LOCALAPPDATA OS PATHEXT PROCESSOR_ARCHITECTURE ProgramData " +
  "ProgramFiles ProgramFiles(x86) SystemDrive SystemRoot TEMP TMP USERDOMAIN USERNAME USERPROFILE windir";

/**
 * The environment of a job whose request gave none. The daemon's own is that of whichever shell first needed it, and may
 * hold that shell's secrets.
 */
export function basicEnvironment(): Record<string, string | undefined> {
  const names = process.platform === "win32" ? `${EVERYWHERE} ${ON_WINDOWS}` : EVERYWHERE;
  return Object.fromEntries(names.split(" ").map((name) => [name, process.env[name]]));
}
