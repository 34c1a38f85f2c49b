import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/**
 * The `bin` folder of a package from conda-forge, which micromamba fetches into the user's cache on first use.
 * @param {{ folder: string, spec: string, program: string }} wanted
 */
export function condaBin({ folder, spec, program }) {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "lifesign-ci", folder);
  const bin = join(prefix, "bin");
  if (existsSync(join(bin, program))) return bin;
  console.error(`lifesign: fetching ${spec} from conda-forge into ${prefix}.`);
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", spec];
  const { status, error } = spawnSync("micromamba", args, { stdio: ["ignore", "ignore", "inherit"] });
  if (status === 0 && existsSync(join(bin, program))) return bin;
  console.error(`lifesign: This needs ${spec}${error ? ", or micromamba to fetch it" : ", which was not fetched"}.`);
  process.exit(1);
}
