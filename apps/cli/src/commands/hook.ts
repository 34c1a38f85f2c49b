import { command } from "../command.js";

/** Here for the help alone: real calls are taken before any flag is parsed, because parsing can fail and print. */
export const hook = () =>
  command("hook", "take an agent's hook payload on stdin; silent, and always exits 0", ["hook claude < payload.json"])
    .argument("<agent>", "the agent that calls it")
    .argument("[event]", "the event's name, where the payload lacks it");
