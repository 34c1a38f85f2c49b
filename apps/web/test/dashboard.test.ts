// One test file, so that all flows share one browser.
import "./flows/list.js";
import "./flows/rows.js";
import "./flows/session.js";
import "./flows/policies.js";
import "./flows/log.js";
import "./flows/answer.js";
import "./flows/terminal.js";
import "./flows/timeline.js";
import "./flows/project-log.js";
import "./flows/actions.js";
import "./flows/connection.js";
import "./flows/access.js";
// This comes last: it installs a clock of its own, which a browser keeps for all later pages.
import "./flows/steadiness.js";
