import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Platform, SocketAddress } from "../platform.js";

/** A socket's address holds 103 bytes on macOS and 107 on Linux. Node cuts a longer one short without a word. */
const LONGEST_ADDRESS = 103;

/** The socket's own path if that fits in an address, and otherwise what `shorten` gives. */
export function socketAddress(folder: string, name: string, shorten: Platform["socketAddress"]): SocketAddress {
  const path = join(folder, name);
  return Buffer.byteLength(path) <= LONGEST_ADDRESS ? { path, release: () => undefined } : shorten(folder, name);
}

export function addressThroughLink(folder: string, name: string): SocketAddress {
  // Not the user's temporary folder, whose own path may be too long.
  const scratch = mkdtempSync("/tmp/lifesign-");
  symlinkSync(folder, join(scratch, "job"));
  return { path: join(scratch, "job", name), release: () => rmSync(scratch, { recursive: true }) };
}
