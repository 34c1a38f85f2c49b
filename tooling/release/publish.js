// Publishes the tarballs that the registry lacks, and tags them. npm does the publishing, so in a GitHub workflow it
// signs in as a trusted publisher by itself.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TARGETS } from "@lifesign/native/targets.js";
import { publishedPackages } from "@lifesign/workspace/members.js";
import { root } from "@lifesign/workspace/prepare.js";
import { writeTarballs } from "./tarballs.js";

/** @param {{ name: string, version: string }} manifest */
function isPublished({ name, version }) {
  const { status, stdout, stderr } = spawnSync("npm", ["view", name, "versions", "--json"], { encoding: "utf8" });
  const answer = JSON.parse(stdout || "null");
  if (status === 0) return [answer].flat(2).includes(version);
  if (answer?.error?.code === "E404") return false;
  throw new Error(`The registry gave no answer about ${name}.\n${stderr}`);
}

const waiting = publishedPackages()
  .filter((each) => !isPublished(each))
  .map(({ name }) => name);

if (waiting.length > 0) {
  const folder = mkdtempSync(join(tmpdir(), "lifesign-release-"));
  try {
    const tarballs = writeTarballs(folder, Object.keys(TARGETS)).filter(({ name }) => waiting.includes(name));
    // The command goes last, so that nobody is offered it before its dependencies.
    tarballs.sort((a, b) => Number(a.name === "lifesign") - Number(b.name === "lifesign"));
    for (const { path } of tarballs) execFileSync("npm", ["publish", path, "--access", "public"], { stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
// The changesets action reads the new tags from this output.
execFileSync(join(root, "node_modules", ".bin", "changeset"), ["tag"], { cwd: root, stdio: "inherit" });
