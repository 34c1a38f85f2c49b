export { emptyCluster } from "./empty-cluster.js";
export { isAlive, killProcess, startProcess } from "./processes.js";
export { runReadmeExample } from "./readme.js";
export { Receiver } from "./receiver.js";
export { needs } from "./requirements.js";
export { cleanEnvironment, scratchFolder } from "./scratch.js";
export { StandInAgent } from "./stand-in-agent.js";
export { until } from "./until.js";
export { CLI, World } from "./world.js";
