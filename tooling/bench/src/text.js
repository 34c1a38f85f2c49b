import { closeSync, fsyncSync, openSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

export const LINE_BYTES = 100;
export const MB = 1_000_000;

/** Writes a file of ASCII lines, and gives its path. No two of its megabytes are alike. @param {number} megabytes */
export function writeText(megabytes) {
  const lines = Array.from({ length: MB / LINE_BYTES }, (_, index) =>
    `0000 compiled src/module-${index}.ts `.padEnd(LINE_BYTES - 1, "and checked its types "),
  );
  const block = Buffer.from(`${lines.join("\n")}\n`);
  const path = resolve(`text-${megabytes}`);
  const file = openSync(path, "w");
  for (let count = 0; count < megabytes; count++) {
    for (const at of [0, MB - LINE_BYTES]) block.write(String(count).padStart(4, "0"), at);
    writeFileSync(file, block);
  }
  // Now, so that the kernel does not write it back during a sample.
  fsyncSync(file);
  closeSync(file);
  return path;
}
