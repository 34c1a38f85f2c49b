export { type ApplyOptions, applyPlan } from "./apply.js";
export { ProjectError, type ProjectErrorCode } from "./errors.js";
export { type FollowOptions, followProject, type Output } from "./follow.js";
export { findProjectFile } from "./locate.js";
export { type Change, type Plan, planDown, planUp } from "./plan.js";
export type { Project, Service } from "./project.js";
export { readProject } from "./read/read.js";
export type { Environment } from "./read/variables.js";
export type { Failure, Progress, Report, Result } from "./result.js";
