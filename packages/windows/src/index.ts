export { type Access, accessTo, makePrivateFolder } from "./access.js";
export { NO_DESKTOP, notificationCommand } from "./notification.js";
