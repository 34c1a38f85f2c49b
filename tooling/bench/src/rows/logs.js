import { output, piped, prints } from "../command.js";
import { Job } from "../job.js";
import { interleave, timed } from "../sampling.js";
import { MB, writeText } from "../text.js";
import { CLI, openRoomyLifesign } from "../tools/lifesign.js";

/** @import { Row } from "../types.js" */

/** An ended job with a log of this size, and the command that prints it. @param {number} megabytes */
async function logged(megabytes) {
  const tool = openRoomyLifesign();
  const text = writeText(megabytes);
  const id = await tool.start(new Job(`exec cat '${text}'`).file);
  await tool.cli("wait", id);
  return { text, env: tool.env, command: [CLI, "logs", id] };
}

/** @type {Row} */
export async function logs({ megabytes: { bulk }, rounds }) {
  const { text, env, command } = await logged(bulk);
  if (!(await prints(command, env, text))) throw new Error("the plain text differs from what the job wrote");
  /** @param {string[]} flags */
  const reading = (...flags) => timed(piped([...command, ...flags], "wc -c"), env, (count) => +count === bulk * MB);
  const series = await interleave(rounds.costly, { lifesign: reading(), "`logs --raw`": reading("--raw") });
  return [{ work: `Plain-text \`logs\` of ${bulk} MB`, unit: "ms", series, targets: { "`logs --raw`": 3 } }];
}

/** @type {Row} */
export async function tail({ megabytes: { longLog }, rounds }) {
  /** @param {number} megabytes */
  const tailing = async (megabytes) => {
    const { text, env, command } = await logged(megabytes);
    const expected = await output(["tail", "-n", "100", text], env);
    return timed([...command, "--tail", "100"], env, (printed) => printed.trim() === expected);
  };
  const series = await interleave(rounds.cheap, { lifesign: await tailing(longLog), "on 1 MB": await tailing(1) });
  const work = `\`logs --tail 100\` on ${longLog.toLocaleString("en")} MB`;
  return [{ work, unit: "ms", series, targets: { "on 1 MB": 1.2 } }];
}
