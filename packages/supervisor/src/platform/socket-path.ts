import { closeSync, existsSync, mkdtempSync, openSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";

/** A socket's address holds 103 bytes on macOS and 107 on Linux. Node cuts a longer one short without a word. */
const LONGEST_ADDRESS = 103;

/** An address for a socket in a folder of any length. It serves until `release` is called. */
export function socketAddress(folder: string, name: string): { path: string; release(): void } {
  const path = join(folder, name);
  if (Buffer.byteLength(path) <= LONGEST_ADDRESS) return { path, release: () => undefined };
  if (existsSync("/proc/self/fd")) {
    const fd = openSync(folder, "r");
    return { path: `/proc/self/fd/${fd}/${name}`, release: () => closeSync(fd) };
  }
  // Not the user's temporary folder, whose own path may be too long.
  const scratch = mkdtempSync("/tmp/lifesign-");
  symlinkSync(folder, join(scratch, "job"));
  return { path: join(scratch, "job", name), release: () => rmSync(scratch, { recursive: true }) };
}
