import { createHash } from "node:crypto";
import { chmodSync, cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "@lifesign/sqlite";
import { writeHermesStore } from "./hermes.js";
import { hermesStoreOf, NOMAD_ADDRESS, USER } from "./places.js";

export const STATES = fileURLToPath(new URL("../../test/states", import.meta.url));

/** @typedef {[kept: string, own: string]} Move */

/** @param {string} folder */
const entriesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => ({
    path: join(entry.parentPath, entry.name),
    isFile: entry.isFile(),
  }));

/** The name of a cluster's file in `nomad/access`. @param {string} address */
const accessNameOf = (address) =>
  createHash("sha256")
    .update(JSON.stringify([address, null, "default"]))
    .digest("hex");

/** Not through the product, which must be the first to migrate it. @param {string} home @param {Move[]} moves */
function moveInDatabase(home, moves) {
  const database = new Database(join(home, "lifesign.db"));
  for (const move of moves) database.prepare("UPDATE sessions SET body = replace(body, ?, ?)").run(...move);
  database.close();
}

/** @param {string} folder @param {string} address */
function moveNomadFiles(folder, address) {
  const [kept, own] = [accessNameOf(NOMAD_ADDRESS), accessNameOf(address)];
  renameSync(join(folder, "access", kept), join(folder, "access", own));
  for (const { path } of entriesIn(folder).filter(({ path }) => /\/(owed\/\w+|(record|start)\.json)$/.test(path)))
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(NOMAD_ADDRESS, address).replaceAll(kept, own));
}

/**
 * Copies a kept state folder to `user/state`, with the modes that git does not keep. The copy's mirrored store is in
 * `user` too, and its Nomad cluster is at `nomadAddress`: by default a socket there, on which nothing listens.
 * @param {string} kept @param {string} user
 */
export function unpack(kept, user, nomadAddress = `unix:${user}/nomad.sock`) {
  const home = join(user, "state");
  cpSync(join(kept, "home"), home, { recursive: true });
  chmodSync(home, 0o700);
  for (const { path, isFile } of entriesIn(home)) chmodSync(path, isFile ? 0o600 : 0o700);

  /** @type {Move[]} */
  const moves = [
    [NOMAD_ADDRESS, nomadAddress],
    [hermesStoreOf(USER), hermesStoreOf(user)],
  ];
  moveInDatabase(home, moves);
  moveNomadFiles(join(home, "nomad"), nomadAddress);
  writeHermesStore(user);

  return {
    home,
    /** What was read from the copy, with the places that the kept folder names. @type {<T>(read: T) => T} */
    asKept: (read) => JSON.parse(moves.reduce((text, [was, own]) => text.replaceAll(own, was), JSON.stringify(read))),
  };
}
