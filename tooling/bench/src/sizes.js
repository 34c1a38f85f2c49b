/** @import { Sizes } from "./types.js" */

/** @type {Sizes} */
export const FULL = {
  jobs: 200,
  manyJobs: 2000,
  endedSessions: 100_000,
  backlogs: [100, 1000, 10_000],
  chainLength: 500,
  tasks: 1000,
  megabytes: { bulk: 500, byLine: 50, longLog: 1000, terminal: 100, transcripts: 1000 },
  idleSeconds: { settle: 30, measure: 60 },
  rounds: { cheap: 31, medium: 11, costly: 3 },
};

/** Enough to check the benchmark itself. @type {Sizes} */
export const QUICK = {
  jobs: 3,
  manyJobs: 30,
  endedSessions: 500,
  backlogs: [10, 30],
  chainLength: 20,
  tasks: 12,
  megabytes: { bulk: 2, byLine: 1, longLog: 4, terminal: 2, transcripts: 2 },
  idleSeconds: { settle: 1, measure: 2 },
  rounds: { cheap: 2, medium: 1, costly: 1 },
};
