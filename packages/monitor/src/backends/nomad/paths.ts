import { join } from "node:path";

/** The files under `nomad/` in the state folder. */
export function nomadPaths(home: string) {
  const root = join(home, "nomad");
  return {
    /** A folder for each job, with the local copy of its log and a copy of its record. */
    jobs: join(root, "jobs"),
    log: (id: string) => join(root, "jobs", id, "log"),
    /** A file for each job whose result or log has not been downloaded. It holds the name of a file in `access`. */
    unfetched: join(root, "owed"),
    /** The credentials for each cluster that has such a job, so that the daemon and other shells can fetch it. */
    access: join(root, "access"),
    /** Exists once a listing has found a cluster at Nomad's default address, without NOMAD_ADDR. */
    defaultAddress: join(root, "default-address"),
  };
}
