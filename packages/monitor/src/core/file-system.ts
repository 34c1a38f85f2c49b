import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";

/** Linux's magic numbers, from statfs(2). */
const NETWORK_FILE_SYSTEMS = new Map([
  [0x6969, "NFS"],
  [0x517b, "SMB"],
  [0xfe534d42, "SMB"],
  [0xff534d42, "CIFS"],
  [0x5346414f, "AFS"],
  [0x00c36400, "Ceph"],
  [0x01021997, "9P"],
]);

/** For a folder that does not exist yet, the file system that it would be made in. */
export function fileSystemOf(home: string): { network: string | undefined; freeBytes: number } | undefined {
  try {
    const { type, bavail, bsize } = statfsSync(home);
    const network = process.platform === "linux" ? NETWORK_FILE_SYSTEMS.get(type >>> 0) : undefined;
    return { network, freeBytes: bavail * bsize };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return error.code === "ENOENT" && dirname(home) !== home ? fileSystemOf(dirname(home)) : undefined;
  }
}

export function networkWarning(home: string): string | undefined {
  const network = fileSystemOf(home)?.network;
  return (
    network &&
    `${home} is on a network file system (${network}), where use from two hosts can damage the database. Set LIFESIGN_HOME to a local folder.`
  );
}
