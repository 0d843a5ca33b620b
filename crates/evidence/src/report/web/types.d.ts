// The data in a report. It follows the bundle's types in `../../bundle`.

export type Verdict = 'pass' | 'fail' | 'inconclusive' | 'blocked' | 'killed';
export type Rect = { x: number; y: number; width: number; height: number };
export type Tokens = { input: number; output: number };
export type Pair = { name: string; value: string };
export type Line = { text: string; event: number | null };

/** One line of the list of runs. */
export interface Listing {
  journey: string;
  verdict: Verdict;
  reason: string | null;
  /** Its quarantine, and what came of trying it again. */
  remarks?: string[];
  seed: string;
  steps: number;
  wall_ms: number | null;
  bundle: string;
  /** The report also holds its events. */
  detailed: boolean;
}

export interface StateNode {
  id: number;
  parent?: number;
  role: string;
  name?: string;
  value?: string;
  states?: string[];
}

export type State = { url: string; title: string; nodes: StateNode[] };

export interface Receipt {
  accepted: boolean;
  reason?: string;
  targets?: { description: string }[];
  sought?: string[];
  wall_ms: number;
  tokens?: Tokens;
}

export interface Step {
  label: string;
  text: string;
  intent: string;
  depth: number;
  begin: number;
  end: number;
  began_ms: number;
  ended_ms: number;
  before: number | null;
  after: number | null;
  receipt: Receipt | null;
}

/** The further fields depend on `kind`. */
export interface RunEvent {
  id: number;
  at_ms: number;
  step: string;
  cause?: number;
  kind: string;
  [field: string]: any;
}

export interface Exchange {
  _event: number;
  time: number;
  request: { headers: Pair[]; postData?: { text: string; comment?: string } };
  response: { headers: Pair[]; content: { size: number; text?: string; comment?: string } };
}

export interface Frame {
  step: string;
  repeat: number;
  moment: 'action' | 'end' | 'crop';
  target: Rect | null;
  /** An index among the report's pictures. */
  picture: number;
}

export type GraphNode = { id: string; kind: string; label: string };
export type GraphEdge = { from: string; to: string; kind: string };
export type Graph = { nodes: GraphNode[]; edges: GraphEdge[] };

export interface RunData {
  run: {
    file: string;
    started: string;
    base_url: string;
    viewport: [number, number];
    versions: Record<string, string>;
    graph: Graph;
  };
  summary: { warnings: string[]; tokens: Tokens; path: string; digest: string } | null;
  steps: Step[];
  events: RunEvent[];
  network: Exchange[];
  path: string[];
  explanation: { step: string | null; chain: Line[]; notes: Line[]; difference?: Line[] };
  /** The passing run that `explanation.difference` compares it with. */
  baseline: number | null;
  frames: Frame[];
}

/** What is on show. It is kept in the address. */
export interface Place {
  run?: string;
  step?: string;
  tab?: string;
  event?: string;
  /** The run beside it. */
  vs?: string;
}

/** How views link to each other, without knowing how a place is written. */
export interface Navigation {
  href(changes: Place): string;
  /** Without a new entry in the history. */
  go(changes: Place): void;
}

export interface Selection {
  /** An index among the run's steps; -1 if it has none. */
  step: number;
  event: number | null;
  tab: string;
}

export interface View {
  element: HTMLElement;
  show(selection: Selection): void;
}

/** A whole page, which follows the address. */
export interface Player {
  element: HTMLElement;
  show(place: Place): void;
  press?(key: string): void;
}
