/** What probe.mjs finds of an element. The box is x, y, width and height, and null if there is none. */
interface Probed {
  box: number[] | null;
  visible: boolean;
  /** Its start tag, shortened. */
  label: string;
  attributes: string;
  /** Its own text, without that of the elements in it. */
  text: string;
}

/** What a browser tells assistive technology of an element. */
interface Meaning {
  role: string;
  name: string;
}

/** A page after a step. Elements are keyed by their paths. */
interface Observation {
  url: string;
  /** Page time, in milliseconds. */
  time: number;
  elements: Map<string, Probed>;
  meanings: Map<string, Meaning>;
  /** Method, address and status of every request so far. */
  requests: [string, string, number | null][];
  exceptions: string[];
}

/** An observation, with the means to hide what differs between any two runs. */
type View = Observation & { mask: (text: string) => string };

/** A journey in one browser. */
interface Side {
  steps: Map<number, Observation>;
  /** Why steps did not hold. */
  failures: Map<number, string>;
  /** What `{{unique}}` stood for. */
  unique: string;
  origin: string;
}

interface Difference {
  kind: string;
  text: string;
  /** The larger, the earlier in its list. */
  weight?: number;
}
