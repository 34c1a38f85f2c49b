#!/usr/bin/env node
// The root package's command. An install from git with scripts off builds nothing, and then only this can say so.
const built = `${__dirname}/dist/lifesign.js`;

if (require("node:fs").existsSync(built)) require(built);
else if (process.argv[2] === "hook") process.stdin.resume();
else {
  console.error(
    "lifesign: This copy has not been built, as happens when install scripts are off. " +
      "Install it again with --ignore-scripts=false or, in a checkout, run `npm run setup`.",
  );
  process.exitCode = 1;
}
