import { lstatSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { serviceUnit } from "./service.js";

export interface RemovedUnit {
  path: string;
  /** False if there was no such file. */
  removed: boolean;
  /** The commands that end a daemon which the service manager runs now. */
  stop: string[][];
}

/** Deletes the file of `serviceUnit`, so that the daemon no longer starts at login. It runs nothing. */
export function removeServiceUnit(options: Parameters<typeof serviceUnit>[0]): RemovedUnit {
  const { manager, path, disable } = serviceUnit(options);
  const removed = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  rmSync(path, { force: true });
  if (manager !== "systemd") return { path, removed, stop: disable };
  // `systemctl disable` refuses a unit whose file is gone, so the link that `enable` made is deleted here.
  rmSync(join(dirname(path), "default.target.wants", basename(path)), { force: true });
  const systemctl = ["systemctl", "--user"];
  const stop = [
    [...systemctl, "stop", basename(path)],
    [...systemctl, "daemon-reload"],
  ];
  return { path, removed, stop };
}
