// Stands in for the `bindings` package, which would look for the addon beside the bundle. better-sqlite3's own
// JavaScript is bundled, which is why package.json pins its version: the two must match.
const { packageFolder } = require("../src/installed.js");

module.exports = (name) => {
  const path = `${packageFolder("better-sqlite3")}/build/Release/${name}`;
  return require(path);
};
