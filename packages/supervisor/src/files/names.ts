/** The files in a job's folder. docs/keeper.md describes them. */
export const FILES = {
  launch: "launch",
  commandLine: "command-line",
  intent: "job.json",
  state: "state.json",
  exit: "exit.json",
  reserve: "exit.reserve",
  startReserve: "start.reserve",
  request: "request",
  members: "tree/members",
  lifeline: "lifeline",
  log: "log",
  input: "input",
  socket: "socket",
  access: "access",
  marks: "terminal/marks",
  inspection: "terminal/inspection",
} as const;

/** Every process of a job inherits this variable, with the job's id as its value. */
export const JOB_VARIABLE = "LIFESIGN_JOB";

export const KEEPER_TITLE = "lifesign-keeper";

/** A process whose argv[0] is one of these is never part of the tree of the job that started it. */
export const INDEPENDENT_TITLES: readonly string[] = [KEEPER_TITLE, "lifesign-daemon"];
