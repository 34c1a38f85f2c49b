import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** pnpm writes these in the order in which it happened to resolve them. */
const DEPENDENCY_FIELDS = ["dependencies", "optionalDependencies", "peerDependencies"];

/**
 * Finishes the package.json of an unpacked package. In a GitHub workflow it names that workflow's repository, as
 * provenance demands, so a fork needs no edit to publish.
 * @param {string} unpacked
 * @param {string} directory The package's folder in the repository.
 */
export function finishManifest(unpacked, directory) {
  const path = join(unpacked, "package.json");
  // The scripts and development dependencies work only in the workspace.
  const { scripts, devDependencies, ...manifest } = JSON.parse(readFileSync(path, "utf8"));
  for (const field of DEPENDENCY_FIELDS)
    if (manifest[field]) manifest[field] = Object.fromEntries(Object.entries(manifest[field]).sort());
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  if (server && repository) manifest.repository = { type: "git", url: `git+${server}/${repository}.git`, directory };
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
}
