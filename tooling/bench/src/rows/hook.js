import { bareList, READS } from "../bare-work.js";
import { becomeAgent } from "../claude.js";
import { Job } from "../job.js";
import { interleave, NODE, nodeFloor, timed } from "../sampling.js";
import { CLI, openLifesign } from "../tools/lifesign.js";

/** @import { Row } from "../types.js" */

const JOBS = 5;
/** Enough for the spool to fill, so that the mean holds the call that then runs the full hook. */
const CALLS_A_ROUND = 51;
const MEAN = "the mean, with nobody reading";
const FULL = "a hook that starts Node";
const CALL = { tool_name: "Bash", tool_input: { command: "npm test" } };
const RESULT = { ...CALL, tool_response: { stdout: "ok\n".repeat(500) } };

/** @type {Row} */
export async function hook({ rounds }) {
  const tool = openLifesign();
  const { id, fire } = await becomeAgent(tool);
  const series = await interleave(rounds.cheap, {
    ...nodeFloor(),
    before: () => fire("PreToolUse", CALL),
    after: () => fire("PostToolUse", RESULT),
  });
  const others = await interleave(rounds.costly, {
    async [MEAN]() {
      let ms = 0;
      for (let call = 0; call < CALLS_A_ROUND; call++) ms += await fire("PostToolUse", RESULT);
      return ms / CALLS_A_ROUND;
    },
  });
  Object.assign(
    others,
    await interleave(rounds.medium, { [FULL]: () => fire("UserPromptSubmit", { prompt: "Go on" }) }),
  );
  // A hook exits with 0 whatever happens.
  const firedAt = Date.now();
  await fire("PreToolUse", CALL);
  const { quietSince } = JSON.parse(await tool.cli("show", id, "--json"));
  if (!(Date.parse(quietSince) >= firedAt)) throw new Error("the last hook's event was not stored");

  const shared = { unit: "ms", series: { ...series, ...others }, targets: { [NODE]: 0.3 } };
  return [
    { ...shared, work: "A hook before a tool call", subject: "before", also: [FULL] },
    { ...shared, work: "A hook after a tool call", subject: "after", also: [MEAN] },
  ];
}

/** @type {Row} */
export async function status({ rounds }) {
  const tool = openLifesign();
  // From the command line, so that the keepers are no children of the agent.
  for (let started = 0; started < JOBS; started++) await tool.start(new Job().file);
  await becomeAgent(tool);
  const isRight = (/** @type {string} */ text) => text.includes("1 working") && text.includes(`${JOBS} running`);
  const series = await interleave(rounds.cheap, {
    ...nodeFloor(),
    [READS]: bareList(tool, JOBS),
    lifesign: timed([CLI, "status"], tool.env, isRight),
  });
  return [
    { work: `\`status\`, an agent and ${JOBS} jobs`, unit: "ms", series, targets: { [NODE]: 1.6 }, also: [READS] },
  ];
}
