// OpenCode 1 and 2 share their program's name, their folders and their database, and so one plugin file serves both.
// Each version has its own interface for plugins. Both halves send the events of version 1.

const VERSION_1 = `
export const Lifesign = async ({ client, directory }) => {
  const parents = new Map();
  const errors = new Map();
  const answers = new Map();
  const open = new Set();
  const busy = new Set();

  const rootOf = (id) => (parents.get(id) ? rootOf(parents.get(id)) : id);

  function send(event, sessionID, fields) {
    if (!sessionID) return;
    const rootID = parents.get(sessionID) ? rootOf(sessionID) : undefined;
    open.add(rootID ?? sessionID);
    deliver({ event, sessionID, rootID, cwd: directory, ...fields });
  }

  // A tool that was cancelled reports its end after the turn's.
  const sendInTurn = (event, id, fields) => busy.has(id) && send(event, id, fields);

  function inputOf({ permission, patterns = [], metadata = {}, questions }) {
    if (questions) return { questions };
    if (permission === "bash") return { command: metadata.command ?? patterns.join("; ") };
    return { path: metadata.filepath ?? patterns.join(", ") };
  }

  function onEvent({ event: { type, properties } }) {
    const id = properties.sessionID ?? properties.info?.id;
    if (type.startsWith("session.") && properties.info) parents.set(id, properties.info.parentID);
    if (type === "session.created") send(type, id);
    if (/^(permission|question)\\.(asked|replied|rejected)$/.test(type)) {
      if (type.endsWith("asked")) busy.add(id);
      sendInTurn(type, id, { detail: properties.permission, input: inputOf(properties) });
    }
    if (type === "session.error") errors.set(id, { error: properties.error?.name, detail: properties.error?.data?.message });
    if (type === "session.compacted") errors.delete(id);
    if (type === "session.idle" || (type === "session.status" && properties.status.type === "idle")) {
      sendInTurn("session.idle", id, { message: answers.get(id), ...errors.get(id) });
      busy.delete(id);
      answers.delete(id);
    }
    if (type === "session.deleted" && open.has(id)) {
      send(type, id);
      open.delete(id);
    }
  }

  // A session that is continued was not announced, and may be a subagent's.
  async function learnParent(id) {
    const found = await Promise.race([client.session.get({ path: { id } }), sleep(1000, undefined, { ref: false })]);
    if (found?.data) parents.set(id, found.data.parentID);
  }

  return {
    event: guarded(onEvent),
    "chat.message": guarded(async ({ sessionID }, { parts }) => {
      if (!parents.has(sessionID)) await guarded(learnParent)(sessionID);
      busy.add(sessionID);
      errors.delete(sessionID);
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      send("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\\n") });
    }),
    "experimental.text.complete": guarded(({ sessionID }, { text }) => answers.set(sessionID, text)),
    "tool.execute.before": guarded(({ sessionID, tool }) => sendInTurn("tool.execute.before", sessionID, { detail: tool })),
    "tool.execute.after": guarded(({ sessionID }) => sendInTurn("tool.execute.after", sessionID)),
    dispose: guarded(() => {
      for (const id of open) send("dispose", id);
      return Promise.all(deliveries);
    }),
  };
};
`;

const VERSION_2 = `
// The server sets a plugin up once for each folder, and each gets the events of all. It reports those of its own folder.
async function setup(context) {
  // Version 1 calls this too.
  if (!context.event?.subscribe) return;
  const sessions = new Map();
  const open = new Set();

  async function describe(sessionID) {
    const { parentID, location } = await context.session.get({ sessionID });
    const parent = parentID && (await sessionOf(parentID));
    const rootID = parent ? (parent.rootID ?? parentID) : undefined;
    return { sessionID, rootID, cwd: location.directory, inputs: new Map() };
  }

  async function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, await describe(id));
    return sessions.get(id);
  }

  function send(event, { sessionID, rootID, cwd }, fields, time) {
    if (cwd !== context.location.directory) return;
    open.add(rootID ?? sessionID);
    deliver({ event, sessionID, rootID, cwd, ...fields }, time);
  }

  function permissionAsked({ action, resources, source }, { inputs }) {
    const command = action === "shell" && (inputs.get(source?.id)?.command ?? resources.join("; "));
    return { detail: action, input: command ? { command } : { path: resources.join(", ") } };
  }

  const formAsked = ({ form: { title, fields } }) => ({
    input: { questions: fields.map(({ description, options }) => ({ question: description ?? title, options })) },
  });

  const turnEnd = (errorOf) => (data, session) => {
    const { answer: message } = session;
    session.answer = undefined;
    session.inputs.clear();
    return ["session.idle", { message, ...errorOf(data) }];
  };

  const EVENTS = {
    "session.execution.started": () => ["tool.execute.after"],
    "session.tool.called": ({ id, input }, { inputs }) => void inputs.set(id, { command: input?.command }),
    "session.tool.success": () => ["tool.execute.after"],
    "session.text.ended": ({ text }, session) => void (session.answer = text),
    "permission.asked": (data, session) => ["permission.asked", permissionAsked(data, session)],
    "permission.replied": () => ["permission.replied"],
    "form.created": (data) => ["question.asked", formAsked(data)],
    "form.replied": () => ["question.replied"],
    "form.cancelled": () => ["question.rejected"],
    "session.execution.succeeded": turnEnd(() => ({})),
    "session.execution.failed": turnEnd(({ error }) => ({ error: error?.type ?? "error", detail: error?.message })),
    "session.execution.interrupted": turnEnd(() => ({ error: "MessageAbortedError" })),
    "session.deleted": () => ["session.deleted"],
  };

  const onEvent = guarded(async ({ type, created, data }) => {
    if (!Object.hasOwn(EVENTS, type)) return;
    const session = await sessionOf(data.sessionID ?? data.form.sessionID);
    const [event, fields] = EVENTS[type](data, session) ?? [];
    if (event) send(event, session, fields, created);
  });

  const stopping = new AbortController();
  guarded(async () => {
    for await (const event of context.event.subscribe({ signal: stopping.signal })) await onEvent(event);
  })();
  const onPrompt = async ({ sessionID, prompt }) => send("chat.message", await sessionOf(sessionID), { prompt: prompt.text });
  await guarded(() => context.session.hook("prompt", guarded(onPrompt)))();

  return guarded(() => {
    stopping.abort();
    for (const id of open) send("dispose", sessions.get(id));
    return Promise.all(deliveries);
  });
}

export default { id: "lifesign", server: Lifesign, setup };
`;

export const OPENCODE_PLUGIN = `
import { setTimeout as sleep } from "node:timers/promises";
${VERSION_1}${VERSION_2}`;
