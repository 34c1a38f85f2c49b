// Makes a Node program on Linux take itself to be on macOS, with no /proc to fall back on.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

Object.defineProperty(process, "platform", { value: "darwin" });

for (const name of ["existsSync", "openSync", "readFileSync", "readdirSync", "readlinkSync", "statSync"]) {
  const real = fs[name];
  fs[name] = (path, ...rest) => real(typeof path === "string" ? path.replace(/^\/proc\b/, "/no-proc") : path, ...rest);
}
syncBuiltinESMExports();

// SQLite's addon is chosen by the platform's name.
const dlopen = process.dlopen;
process.dlopen = (module, path, ...rest) => dlopen(module, path.replace("darwin-", "linux-"), ...rest);
