import { closeSync, existsSync, openSync } from "node:fs";
import type { Platform, SocketAddress } from "../platform.js";
import { posix } from "../posix/platform.js";
import { addressThroughLink, socketAddress } from "../posix/socket-path.js";
import { findOomCounter } from "./oom.js";
import { findPipeWriters } from "./pipe-writers.js";
import { sleepsOn } from "./sleepers.js";
import { readZombie } from "./zombie.js";

/** Unlike a link, a descriptor needs no writable /tmp. */
function addressThroughProc(folder: string, name: string): SocketAddress {
  if (!existsSync("/proc/self/fd")) return addressThroughLink(folder, name);
  const fd = openSync(folder, "r");
  return { path: `/proc/self/fd/${fd}/${name}`, release: () => closeSync(fd) };
}

export const linux: Platform = {
  ...posix,
  keepers: ["native", "portable"],
  socketAddress: (folder, name) => socketAddress(folder, name, addressThroughProc),
  findOomCounter,
  findPipeWriters,
  sleepsOn,
  readZombie,
  streamsAreFifos: true,
  killMarkedScript: `
for file in $(grep -lsF -- "$1" /proc/[0-9]*/environ); do
  folder=\${file%/environ}
  kill -s KILL "\${folder#/proc/}"
done`,
};
