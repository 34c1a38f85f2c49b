import { launch, prints } from "../command.js";
import { GATE, Job } from "../job.js";
import { interleave, mapValues, time } from "../sampling.js";
import { LINE_BYTES, MB, writeText } from "../text.js";
import { cleanHome, plainLog } from "../tools/home.js";
import { startPeers } from "../tools/index.js";
import { openRoomyLifesign } from "../tools/lifesign.js";
import { until } from "../waiting.js";

/** @import { Line, Row, Tool } from "../types.js" */
/** @typedef {Pick<Tool, "env" | "start" | "log">} Capturer */

const FLOOR = "`cat | cat > file`";

/** @returns {Capturer} */
function openFloor() {
  const { env } = cleanHome();
  return {
    env,
    async start(file) {
      launch(["sh", "-c", '"$0" | cat > "$0.out"', file], env);
      return `${file}.out`;
    },
    log: async (path) => plainLog(path),
  };
}

/** @type {(work: string, shape: { megabytes: number, writeBytes: number, rounds: { few: number, many: number } }) => Promise<Line[]>} */
async function measure(work, { megabytes, writeBytes, rounds }) {
  const text = writeText(megabytes);
  // Not cat, which lets the kernel copy from file to file where a tool hands the job its log.
  const script = `${GATE}\ndd if='${text}' bs=${writeBytes} status=none\necho $? > "$0.done"`;
  /** @type {(tool: Capturer, ended?: (id: string) => Promise<unknown>) => () => Promise<number>} */
  const capturing = (tool, ended) => async () => {
    const job = new Job(script);
    const id = await tool.start(job.file);
    await job.mark("pid");
    const log = await tool.log(id);
    const ms = await time(async () => {
      job.release();
      if ((await job.mark("done")) !== 0) throw new Error("the producer failed");
      await until("the log to hold every byte", () => log.size() >= megabytes * MB, 1);
      await ended?.(id);
    });
    if (!(await prints(log.print, tool.env, text))) throw new Error("the log differs from what the job wrote");
    await log.discard();
    return ms;
  };

  const lifesign = openRoomyLifesign();
  const monitor = await lifesign.open();
  const portable = openRoomyLifesign({ keeper: "portable" });
  const others = await interleave(
    rounds.few,
    mapValues({ portable, ...(await startPeers()) }, (tool) => capturing(tool)),
  );
  const own = await interleave(rounds.many, {
    [FLOOR]: capturing(openFloor()),
    lifesign: capturing(lifesign),
    synced: capturing(lifesign, (id) => monitor.wait(id)),
  });
  const series = { ...others, ...own };
  const stated = { unit: "ms", series, targets: { [FLOOR]: null } };
  return [
    { work, unit: "ms", series, targets: { [FLOOR]: 1.1 }, also: ["pm2", "pueue", "task-spooler"] },
    { ...stated, work: "The same, until the log is synced and the job has ended", subject: "synced" },
    { ...stated, work: "The same capture with the portable keeper", subject: "portable" },
  ];
}

/** @type {Row} */
export const capture = ({ megabytes: { bulk }, rounds }) =>
  measure(`Capturing ${bulk} MB, exact`, {
    megabytes: bulk,
    writeBytes: 128 * 1024,
    rounds: { few: rounds.costly, many: rounds.cheap },
  });

/** @type {Row} */
export const captureLines = ({ megabytes: { byLine }, rounds }) =>
  measure(`Capturing ${byLine} MB, exact, one write per line`, {
    megabytes: byLine,
    writeBytes: LINE_BYTES,
    rounds: { few: rounds.costly, many: rounds.medium },
  });
