// What the console reads of the API, which `/openapi.json` describes in full, and how its pages fit in the shell.
import type { Graph } from './report/web/types.js';

export type Verdict = 'pass' | 'fail' | 'inconclusive' | 'blocked';
export type Role = 'viewer' | 'runner' | 'approver' | 'admin';
export type Counts = Record<Verdict, number>;
export type Paged<T> = { items: T[]; next: string | null };

export interface Me {
  tenant: { id: string; name: string; allowed_origins: string[]; quotas: Record<string, number | null> };
  key: { name: string; role: Role };
  usage: Record<string, number>;
}

export type Files = Record<string, string | { base64: string }>;
export type Source = { name?: string; text: string; files: Files };
export type Mistake = { file: string; line: number | null; message: string; help: string | null };
export type Validation = { valid: boolean; mistakes: Mistake[]; graph: Graph | null; needs_planner: boolean };

export interface Journey {
  id: string;
  name: string;
  title: string;
  tags: string[];
  version: number;
  updated: string;
  /** These two are not in lists. */
  text: string;
  files: Files;
}

export interface Job {
  id: string;
  journey: { id: string | null; name: string; title: string; version: number | null };
  environment: string | null;
  planner: string | null;
  base_url: string;
  policy: string | null;
  total: number;
  state: 'queued' | 'running' | 'done' | 'cancelled';
  queued: number;
  running: number;
  done: number;
  counts: Counts;
  verdict: Verdict | null;
  created: string;
  finished: string | null;
  benchmark: string | null;
}

export type RunStep = { step: string; text: string; accepted: boolean | null; reason: string | null };
export type LostAttempt = { attempt: number; worker: string | null; lost: string };

export interface Run {
  id: string;
  job: string;
  index: number;
  journey: string;
  title: string;
  seed: number;
  state: 'queued' | 'dispatched' | 'running' | 'done';
  worker: string | null;
  verdict: Verdict | null;
  cancelled: boolean;
  reason: string | null;
  path: string | null;
  wall_ms: number | null;
  artifacts: 'full' | 'thin' | 'none';
  created: string;
  /** These two are not in lists. */
  steps: RunStep[];
  lost_attempts: LostAttempt[];
}

export type Tally = { runs: number; repeated: number; counts: Counts; flaky_jobs: number; flakiness: number };
export type Day = Tally & { day: string };
export type Flakiness = Tally & { journey: string; title: string; days: Day[] };

export interface Score {
  planner: string;
  runs: number;
  passed: number;
  pass_rate: number;
  repeatability: number | null;
  median_ms: number;
  tokens: number;
  cost: number | null;
  steps: number;
  refused: number;
  recovery_rate: number | null;
  failures: Record<string, number>;
}

export interface Benchmark {
  id: string;
  name: string;
  planners: string[];
  journeys: string[];
  repeats: number;
  created: string;
  /** The rest are not in lists. */
  state: Job['state'];
  total: number;
  done: number;
  scores: Score[];
  jobs: Job[];
}

export interface Approval {
  id: string;
  run: string;
  job: string;
  title: string;
  topic: 'action' | 'site';
  rule: string;
  what: string;
  params: [string, string][];
  digest: string;
  expires: string;
  state: 'pending' | 'approved' | 'denied' | 'expired';
  by: string | null;
}

/** An environment, planner, policy, recovery rule or secret. */
export type Setting = { name: string; updated: string; [field: string]: any };

/** One stay on a page. */
export interface Visit {
  id: string;
  query: Record<string, string>;
  me: Me;
  /** Aborted when the stay ends. */
  signal: AbortSignal;
  may(role: Role): boolean;
  reload(): void;
}

export interface Page {
  title: string;
  element: HTMLElement;
  /** Takes another query without being opened anew, if it can. It is also given the first one. */
  follow?(query: Record<string, string>): boolean;
  press?(key: string): void;
}

export type Opener = (visit: Visit) => Promise<Page>;
