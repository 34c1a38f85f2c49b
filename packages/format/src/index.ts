export { isWebAddress } from "./address.js";
export { type AgentFields, askingText, labelText, placeText } from "./agent.js";
export { commandInFolder, commandLine, typedCommand } from "./command-line.js";
export { latestRuns, type RunFields } from "./latest-runs.js";
export { type LeftoverFields, leftoverLines } from "./leftovers.js";
export { activityText, needsPerson, restartText, runTime, type SessionFields, statusText } from "./session.js";
export { formatCost, formatTokens } from "./tokens.js";
export { nextRunText, scheduleText, type TriggerFields, watchText } from "./triggers.js";
export { formatDuration, formatSize, parseDuration, parseSize } from "./units.js";
