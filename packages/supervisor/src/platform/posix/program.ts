import { accessSync, constants, statSync } from "node:fs";
import { constants as osConstants } from "node:os";
import { errnoOf } from "../errno.js";

/** Where execvp(3) looks when the environment has no PATH. */
const DEFAULT_PATH = "/bin:/usr/bin";
const { EACCES, ENOENT } = osConstants.errno;

/** The errno with which a change to this folder would fail, if it would. */
export function errnoOfFolder(folder: string): number | undefined {
  return errnoOf(() => accessSync(`${folder}/.`, constants.X_OK));
}

/** The errno with which execvp(3) would fail to find this program or be refused it, if it would. */
export function errnoOfProgram(program: string, cwd: string, searchPath = DEFAULT_PATH): number | undefined {
  const paths = program.includes("/")
    ? [program]
    : searchPath.split(":").map((folder) => `${folder || "."}/${program}`);
  const errnos = paths.map((path) => {
    const file = path.startsWith("/") ? path : `${cwd}/${path}`;
    const errno = errnoOf(() => accessSync(file, constants.X_OK));
    return errno ?? (statSync(file, { throwIfNoEntry: false })?.isFile() ? undefined : EACCES);
  });
  if (errnos.includes(undefined)) return undefined;
  return errnos.includes(EACCES) ? EACCES : ENOENT;
}
