import type { UsageStore } from "./usage/types.js";

export type AgentKind = "claude" | "codex" | "gemini" | "opencode" | "copilot" | "pi" | "qwen";
export type Environment = Record<string, string | undefined>;

/** What a waiting agent asks: leave to run a command, to edit a file or to use a tool, or the answer to a question. */
export interface Question {
  kind: "command" | "edit" | "tool" | "question";
  text: string;
}

/** What a hook said, in words common to all agents. */
export interface AgentEvent {
  conversationId: string;
  type:
    | "start" // A fresh registration: start-up, resume or clear. A compaction is "alive".
    | "prompt"
    | "tool-start"
    | "progress" // A tool finished, or an answer came.
    | "waiting"
    | "done"
    | "failed" // The turn ended in an error.
    | "interrupted"
    | "child-start"
    | "child-end"
    | "end" // The conversation closed in an orderly way.
    | "alive"; // Says nothing of activity.
  /** Epoch milliseconds, when the agent itself stamps the event. */
  at?: number;
  turnId?: string;
  /** Set when a subagent is the actor. `conversationId` is then its parent's. */
  childId?: string;
  /**
   * On "waiting": a delayed notice of a wait that began earlier, which does not say whose it is. On "interrupted": a
   * notice that the agent is at its prompt, which means an interrupt only if no other end of the turn was reported.
   */
  reminder?: boolean;
  /** As typed. Left out for turns that the agent injected, and for those of subagents. */
  prompt?: string;
  /** Short: the tool asked about, the error, or the reason for the end. */
  detail?: string;
  /** On "waiting": what it asks. */
  question?: Question;
  /** At the end of a turn: its last answer. */
  message?: string;
  /** At the end of a turn: how much background work is still in flight. */
  outstanding?: number;
  cwd?: string;
  transcriptPath?: string;
  /** The agent's PID, if it tells. It may be inherited from another agent, so verify it. */
  pid?: number;
}

/** Where to find a conversation again. */
export interface Conversation {
  id: string;
  /** The agent's data folder, as it was when the hook fired. */
  home: string;
  transcriptPath?: string;
  cwd?: string;
}

/** What an agent's own files say of a conversation. A field is missing when they do not say it. */
export interface Observation {
  /** `idle` means that it has had no prompt in this process. */
  status?: { type: "working" | "waiting" | "done" | "interrupted" | "idle"; at: number; source: string };
  lastWriteAt?: number;
  /** With `done`: when the turn ended. It is earlier than the status if something else, such as a compaction, followed. */
  turnEndedAt?: number;
  /** With `done`: the error in which the turn ended. */
  failure?: string;
  /** The request that is open, if it turns out to be waiting. */
  question?: Question;
  /** Its latest answer, and when it gave it. */
  lastMessage?: { text: string; at: number };
  /** Its own name for the conversation. */
  title?: string;
}

/** One thing that was said or done in a conversation. */
export interface Message {
  from: "user" | "agent" | "tool" | "error";
  text: string;
  /** Set if the store may hold this message more than once. */
  id?: string;
}

/** A process, as an adapter sees it when it looks for its agent. */
export interface VisibleProcess extends ProcessDescription {
  pid: number;
  /** The start time in the system's own form: clock ticks since boot on Linux. */
  start: string | null;
  /** Epoch milliseconds. */
  startedAt: number | null;
  cwd: string | null;
  /** The environment that it started with. Undefined if that cannot be read. */
  environment(): Environment | undefined;
  /** Empty if they cannot be listed. */
  openFiles(): string[];
}

/** The processes of this machine. Only `withPid` is cheap. */
export interface Processes {
  /** On Linux, the caller's PID namespace, as in "pid:[4026531836]". */
  pidNamespace: string | null;
  withPid(pid: number): VisibleProcess | undefined;
  /** Those that the adapter recognises, and whose environment names the same store as the caller's. */
  ofAgent(): VisibleProcess[];
}

/** An agent that is running. Without `conversationId`, nothing proves which conversation it has. */
export interface RunningAgent {
  pid: number;
  conversationId?: string;
  transcriptPath?: string;
  cwd?: string;
}

/** `Observation`, under a name that tells it from the observation of a job in `@lifesign/supervisor`. */
export type ConversationObservation = Observation;

/** `absent` follows only an exact check of a store that exists and can be read. */
export type Presence =
  | { verdict: "present" }
  | { verdict: "absent" }
  | {
      verdict: "unknown";
      /** Why, as a sentence. */
      detail: string;
      /** The same as a clause, for use in another sentence. This package's agents always set it. */
      clause?: string;
    };

export interface ProcessDescription {
  name: string;
  command: string[] | null;
}

export interface Recognition {
  /** One process hosts several conversations at once. */
  manyConversations: boolean;
  /** A shared server: its environment and ancestors are not the terminal's. */
  detached: boolean;
}

export interface SetupOptions {
  env: Environment;
  /** The argv that runs lifesign, with absolute paths. */
  command: string[];
  remove?: boolean;
}

/** A change to one file, as plain data. Null means no file; `before === after` means nothing to do. */
export interface SetupPlan {
  file: string;
  before: string | null;
  after: string | null;
  /** What the user still has to do, such as a trust step. */
  notes: string[];
}

export interface HookStatus {
  /** Another set-up mends `partial`. With `inactive`, all are in place, but switched off or not approved in the agent. */
  verdict: "installed" | "inactive" | "partial" | "missing" | "unreadable";
  file: string;
  /** What is wrong, in whole sentences. */
  detail?: string;
  /** The same as a clause, for use in another sentence. Set whenever `detail` is. */
  clause?: string;
  /** The agent's settings folder exists, or its program is on PATH. */
  agentFound: boolean;
}

/** The hooks that say only that a tool call has begun or ended, for which a few fields of the payload are enough. */
export interface ToolCallHooks {
  /** The top-level fields that `parseHook` needs for them. None may hold a conversation's text. */
  fields: readonly string[];
  /** The field that names the event. Absent if the hook's command line does. */
  eventField?: string;
  events: readonly string[];
  /** The field that names the tool, and the tools that ask the user something, whose payloads are needed whole. */
  asking?: { field: string; tools: readonly string[] };
}

/** All that lifesign knows of one coding agent. */
export interface Agent {
  kind: AgentKind;
  title: string;
  /** Where its conversations are stored under this environment. */
  home(env: Environment): string;
  /** Undefined for an event that does not matter. Throws `AgentError` for a payload that is not this agent's. */
  parseHook(payload: unknown, context: { env: Environment; event?: string }): AgentEvent | undefined;
  /** Absent if `parseHook` must see every payload whole. */
  readonly toolCalls?: ToolCallHooks;
  /** Undefined unless the process is this agent. */
  recognise(process: ProcessDescription): Recognition | undefined;
  /** Reads the agent's own files, for changes that fire no hook. It reads a bounded amount, and ignores odd files. */
  observe(conversation: Conversation, pid: number | null, options?: { withoutHooks?: boolean }): Observation;
  /** The agents that are running with their store in `home`. Without this method, it is listed only by its hooks. */
  findRunning?(home: string, processes: Processes): RunningAgent[];
  /** For a conversation in a shared server: the process that shows it in a terminal. `typing` says that one just sent a prompt. */
  findClient?(conversation: Conversation, processes: Processes, typing: boolean): number | undefined;
  /** Whether the files of a process that has gone show that it did not exit in an orderly way. */
  leftUnclosed?(conversation: Conversation, pid: number): boolean;
  /** For an agent that reports no granted permission: whether its child with this environment runs a tool of one of these conversations. */
  isToolProcess?(env: Environment, conversationIds: string[]): boolean;
  /** How to read a conversation that is stored as lines of JSON. */
  transcript?: {
    path(conversation: Conversation): string | undefined;
    messagesOf(entry: Record<string, unknown>): Message[];
  };
  hasConversation(conversation: Conversation): Promise<Presence>;
  /** The id in one line of a headless run's output. */
  findConversationId(line: string): string | undefined;
  resumeCommand(id: string): string[];
  /** `env`, changed so that a resume finds the conversation's store and is not taken for a child session. */
  resumeEnvironment(conversation: Conversation, env: Environment): Environment;
  /** The conversation id that the agent exports to its tools' shells, if it does. */
  currentConversation(env: Environment): string | undefined;
  /** The variable that holds that id. It marks what the tools started, also after their shell has gone. */
  conversationVariable?: string;
  /** Where it records the tokens that it uses. */
  usage?: UsageStore;
  planSetup(options: SetupOptions): Promise<SetupPlan>;
  /** Registers `<command> mcp` as a server in the agent's settings, or removes it. */
  planMcpSetup?(options: SetupOptions): Promise<SetupPlan>;
  /** Also catches hooks that are switched off, or that point at a program that no longer exists. */
  hookStatus(env: Environment): Promise<HookStatus>;
}
