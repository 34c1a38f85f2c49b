// Fills the small file system that it is given, twice, and prints what a reader then sees.
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createLogWriter, openLog } from "../dist/index.js";

process.chdir(process.argv[2]);
const writer = createLogWriter("log");
const log = openLog("log");
const seen = { shape: [], kept: 0, lost: 0, followed: 0 };

async function follow() {
  for await (const item of log.read({ follow: true })) if (item.type === "chunk") seen.followed += item.bytes.length;
}

async function write(letter) {
  for (let count = 0; count < 30; count++) {
    writer.write("stdout", Buffer.alloc(10_000, letter));
    await nextTurn();
  }
}

const following = follow();
writeFileSync("ballast", Buffer.alloc(100_000));
await write("a");
rmSync("ballast");
await write("b");
try {
  writeFileSync("ballast", Buffer.alloc(100_000));
} catch (error) {
  if (error.code !== "ENOSPC") throw error;
}
try {
  createLogWriter("second");
} catch (error) {
  seen.refusal = error.code;
}
writer.close();
await following;

for await (const item of log.read()) {
  const label = item.type === "gap" ? "gap" : String.fromCharCode(item.bytes[0]);
  if (seen.shape.at(-1) !== label) seen.shape.push(label);
  if (item.type === "gap") seen.lost += item.bytes;
  else seen.kept += item.bytes.length;
}
const emptyFiles = readdirSync("log").filter((name) => statSync(`log/${name}`).size === 0);
console.log(JSON.stringify({ ...seen, emptyFiles, stats: log.stats() }));
