import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import { findZig } from "@lifesign/native/zig.js";
import { publishedPackages } from "@lifesign/workspace/members.js";
import { pnpm, root } from "@lifesign/workspace/prepare.js";
import { create, extract } from "tar";
import { finishManifest } from "./manifest.js";
import { addNativePrograms } from "./native-programs.js";

/** The date that npm gives every packed file. */
const FIXED_TIME = new Date("1985-10-26T08:15:00Z");

/** @param {{ name: string, version: string }} manifest */
const tarballName = ({ name, version }) => `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;

/** @param {string} path */
const withSlashes = (path) => path.replaceAll(sep, "/");

/**
 * Archives the `package` folder in `cwd`. Programs keep their executable bit, which `pnpm pack` would drop.
 * @param {string} cwd
 * @param {string} file
 */
function archive(cwd, file) {
  const files = readdirSync(cwd, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(cwd, name)).isFile(),
  );
  for (const name of files) chmodSync(join(cwd, name), statSync(join(cwd, name)).mode & 0o100 ? 0o755 : 0o644);
  create({ cwd, file, sync: true, gzip: true, portable: true, mtime: FIXED_TIME }, files.map(withSlashes).sort());
}

/**
 * Writes a tarball of each published package, as it is built now, with its native programs for these targets.
 * @param {string} destination
 * @param {string[]} targets
 */
export function writeTarballs(destination, targets) {
  const zig = findZig();
  const packages = publishedPackages();
  mkdirSync(destination, { recursive: true });
  const stage = mkdtempSync(join(tmpdir(), "lifesign-pack-"));
  try {
    // pnpm chooses the files, and fills in the versions of siblings.
    const filters = packages.flatMap(({ name }) => ["--filter", name]);
    execFileSync(process.execPath, [pnpm, ...filters, "pack", "--pack-destination", stage], { cwd: root });
    return packages.map(({ name, version, folder }) => {
      const file = tarballName({ name, version });
      const cwd = mkdtempSync(join(stage, "unpacked-"));
      const unpacked = join(cwd, "package");
      extract({ file: join(stage, file), cwd, sync: true });
      finishManifest(unpacked, withSlashes(relative(root, folder)));
      if (existsSync(join(folder, "native"))) addNativePrograms({ folder, unpacked, targets, zig });
      archive(cwd, join(destination, file));
      return { name, version, path: join(destination, file) };
    });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/**
 * The tarballs for a test suite. They are those in the folder that PACKED_TARBALLS names, so that several suites need
 * only one `npm run pack`. Without that variable they are written into `destination`.
 * @param {string} destination
 * @param {string[]} targets
 */
export function tarballsFor(destination, targets) {
  const packed = process.env.PACKED_TARBALLS;
  if (!packed) return writeTarballs(destination, targets);
  return publishedPackages().map(({ name, version }) => {
    const path = resolve(packed, tarballName({ name, version }));
    if (!existsSync(path)) throw new Error(`PACKED_TARBALLS has no ${path}. Run \`npm run pack -- ${packed}\` first.`);
    return { name, version, path };
  });
}
