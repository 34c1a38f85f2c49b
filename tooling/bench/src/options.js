import { parseArgs } from "node:util";
import { FAULTS } from "./faults/index.js";
import { ROWS } from "./rows/index.js";

const NAMES = [...Object.keys(ROWS), "faults", ...Object.keys(FAULTS)];
const USAGE = `usage: npm run bench -- [--only ROW,...] [--json FILE] [--quick]\nrows: ${NAMES.join(", ")}`;

/** @type {(problem: string) => never} */
function refuse(problem) {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({
      args,
      options: {
        only: { type: "string" },
        json: { type: "string" },
        quick: { type: "boolean", default: false },
        help: { type: "boolean", short: "h" },
      },
    }).values;
  } catch (error) {
    if (error instanceof TypeError) refuse(error.message);
    throw error;
  }
}

/** Exits on wrong usage. @param {string[]} args */
export function readOptions(args) {
  const { only, json, quick, help } = parse(args);
  if (help) {
    console.log(USAGE);
    process.exit(0);
  }
  const wanted = only?.split(",") ?? NAMES;
  for (const name of wanted) if (!NAMES.includes(name)) refuse(`There is no row "${name}".`);
  return {
    rows: Object.keys(ROWS).filter((name) => wanted.includes(name)),
    faults: Object.keys(FAULTS).filter((name) => wanted.includes(name) || wanted.includes("faults")),
    quick,
    json,
  };
}
