import type { CallOptions, Client } from "@lifesign/client";
import type { IconName } from "../parts/icon.js";

/** Something that a person can do to a session or a queue. The daemon has the last word on whether it may be done. */
export interface Action<Subject> {
  label: string;
  progress: string;
  icon: IconName;
  /** The subject is waiting for this action, so its row shows the button's label. */
  prominent?: boolean;
  offered(subject: Subject): boolean;
  /** Works out what the action would do, and changes nothing. */
  plan(subject: Subject, client: Client, options: CallOptions): Plan | Promise<Plan>;
}

export interface Plan {
  /** If there is one, the person is asked to confirm. */
  question?: Question;
  perform(options: CallOptions): Promise<Result>;
}

export interface Question {
  title: string;
  /** What the action would lose. */
  cost: string;
}

export interface Result {
  /** A sentence for screen readers. */
  announcement: string;
  /** The id of the session that has taken the subject's place, or "" if the subject is gone. */
  successor?: string;
}
