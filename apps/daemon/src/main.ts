import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { ensureDaemon } from "@lifesign/control";
import { claimHome, daemonFiles, reportToStarter, START_VARIABLE } from "@lifesign/control/internal";
import { closeInherited } from "@lifesign/internal/descriptors";
import { shedCallerConditions } from "@lifesign/internal/process-conditions";
import { runDaemon } from "./daemon.js";
import { describeFailure, openDaemonLog } from "./daemon-log.js";
import { MANIFEST } from "./installation.js";

// Left to itself, V8 lets the garbage of busy streams grow to several times what is live before it collects.
setFlagsFromString("--semi-space-growth-factor=1");
setFlagsFromString("--heap-growing-percent=30");
// Where it can, V8 then finishes a match that backtracks too much in linear time, before the log's reader refuses it.
setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");

// In the background the daemon outlives its caller. In the foreground or as a service, its conditions were chosen for it.
if (process.env[START_VARIABLE]) {
  closeInherited();
  shedCallerConditions(0o022);
}

reportToStarter();

const files = daemonFiles();
const writeLog = openDaemonLog(files.log);
const stopping = new AbortController();
for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => stopping.abort(`got ${name}`));

try {
  const { values } = parseArgs({ options: { port: { type: "string" }, background: { type: "boolean" } } });
  const port = values.port === undefined ? undefined : Number(values.port);
  // Windows's Startup folder is no service manager, so there this program starts the daemon and ends.
  if (values.background) {
    await ensureDaemon({ daemonPackage: MANIFEST.href, port });
    process.exit(0);
  }
  const claim = claimHome();
  // Not a failure, or a service manager would start it again and again.
  if (!claim) writeLog(`Another daemon holds ${files.home}, so this one ends.`);
  else await runDaemon({ files, claim, writeLog, stopping, port }).finally(claim.release);
  // Pending work, such as the wait for a stop, can be dropped: the keepers carry it out.
  process.exit(0);
} catch (error) {
  writeLog(describeFailure(error));
  process.exit(1);
}
