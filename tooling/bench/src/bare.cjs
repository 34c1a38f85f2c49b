// The least that a Node program must do for a listing or a start: the same reads, or one row and one process, with nothing checked or judged.
// It calls SQLite's addon itself, to leave out even the driver's JavaScript.
const { readFileSync, statSync, writeSync } = require("node:fs");

/** @type {(addonPath: string, path: string) => any} */
function open(addonPath, path) {
  const addon = require(addonPath);
  // Version 13 makes its rows through functions of the driver, so that much of it is needed.
  if (addon.initialize) return new (require(`${addonPath}/../../lib/database.js`)(() => addon))(path);
  if (!addon.isInitialized) addon.setErrorConstructor(Error);
  return new addon.Database(path, path, false, false, false, 5000, null, null);
}

/** Each live job's record, both of its processes, its keeper's files and its log's counters. @type {(db: any, home: string) => object[]} */
function readJobs(db, home) {
  const rows = db.prepare("SELECT id, body FROM sessions WHERE noticed_at IS NULL AND kind = 'job'", {}, false).all();
  return rows.map((/** @type {{ id: string, body: string }} */ { id, body }) => {
    const record = JSON.parse(body);
    for (const { pid } of [record.keeper, record.process]) readFileSync(`/proc/${pid}/stat`, "utf8");
    statSync(`${home}/jobs/${id}/exit.json`, { throwIfNoEntry: false });
    record.report = JSON.parse(readFileSync(`${home}/jobs/${id}/state.json`, "utf8"));
    readFileSync(`${home}/jobs/${id}/log/counters`, "utf8");
    return record;
  });
}

module.exports = { open, readJobs };

if (require.main === module) {
  const [addonPath = "", home = "", job] = process.argv.slice(2);
  const db = open(addonPath, `${home}/${job ? "bare" : "lifesign"}.db`);
  if (job) {
    db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS jobs (id INTEGER PRIMARY KEY); INSERT INTO jobs VALUES (NULL)`);
    require("node:child_process").spawn(job, { detached: true, stdio: "ignore" }).unref();
  } else writeSync(1, `${readJobs(db, home).length}\n`);
  db.close();
}
