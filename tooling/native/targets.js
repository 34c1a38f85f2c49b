/**
 * @typedef {object} Target
 * @property {string} system The row of a package's `native/programs.json` that names its sources.
 * @property {string} triple What zig calls it, with the oldest release of the system that it must run on.
 * @property {{ name: string, notice: string }} [library] The C library that is linked in, with its licence as a path in
 *   zig's `lib` folder.
 */

const MUSL = { name: "musl", notice: "libc/musl/COPYRIGHT" };
const MINGW = { name: "mingw-w64", notice: "libc/mingw/COPYING" };

/**
 * The systems that a release carries programs for, by Node's `process.platform` and `process.arch`. Those for Linux
 * are static, so they run beside glibc and musl alike.
 * @type {Record<string, Target>}
 */
export const TARGETS = {
  "linux-x64": { system: "linux", triple: "x86_64-linux-musl", library: MUSL },
  "linux-arm64": { system: "linux", triple: "aarch64-linux-musl", library: MUSL },
  "darwin-x64": { system: "darwin", triple: "x86_64-macos.11.0" },
  "darwin-arm64": { system: "darwin", triple: "aarch64-macos.11.0" },
  "win32-x64": { system: "win32", triple: "x86_64-windows-gnu", library: MINGW },
  "win32-arm64": { system: "win32", triple: "aarch64-windows-gnu", library: MINGW },
};
