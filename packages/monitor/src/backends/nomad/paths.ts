import { join } from "node:path";

/** The files under `nomad/` in the state folder. */
export function nomadPaths(home: string) {
  const root = join(home, "nomad");
  return {
    /** A folder for each job, with how to start it, the local copy of its log and a copy of its record. */
    jobs: join(root, "jobs"),
    log: (id: string) => join(root, "jobs", id, "log"),
    start: (id: string) => join(root, "jobs", id, "start.json"),
    /** The folders of jobs that are being queued, until they are moved into `jobs`. */
    staged: join(root, "staged"),
    /** A file for each job whose result or log has not been downloaded. It holds the name of a file in `access`. */
    unfetched: join(root, "owed"),
    /** The credentials for each cluster that has such a job, or one that waits here, for the daemon and other shells. */
    access: join(root, "access"),
    /** Exists once a listing has found a cluster at Nomad's default address, without NOMAD_ADDR. */
    defaultAddress: join(root, "default-address"),
  };
}
