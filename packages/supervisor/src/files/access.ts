// Before a caller may type, it writes a token from the keeper into its slot of the file `access`. A read-only mount
// does not protect a socket, but it does protect this file. The file has one size, so typing needs no free space.
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { MAX_CONNECTIONS } from "./messages.js";
import { FILES } from "./names.js";

export const TOKEN_BYTES = 8;

export function createAccessFile(folder: string): void {
  writeFileSync(join(folder, FILES.access), Buffer.alloc(MAX_CONNECTIONS * TOKEN_BYTES), { mode: 0o600, flag: "wx" });
}

export function writeToken(folder: string, slot: number, token: Buffer): void {
  const fd = openSync(join(folder, FILES.access), "r+");
  try {
    writeSync(fd, token, 0, TOKEN_BYTES, slot * TOKEN_BYTES);
  } finally {
    closeSync(fd);
  }
}

export function holdsToken(folder: string, slot: number, token: Buffer): boolean {
  const tokens = unlessSystemError(() => readFileSync(join(folder, FILES.access)));
  return tokens?.subarray(slot * TOKEN_BYTES, (slot + 1) * TOKEN_BYTES).equals(token) ?? false;
}
