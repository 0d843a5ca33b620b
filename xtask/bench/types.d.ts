interface Subject {
  /** An absolute path. */
  journey: string;
  url: string;
  allowed: string[];
}

interface Plan {
  runs: number;
  /** Also the first run, memory and throughput. */
  whole: boolean;
}

/** In milliseconds. */
interface Cost {
  wall: number;
  cpu: number;
}

interface Figures {
  steady: Cost[];
  first?: Cost;
  peakMiB?: number;
  /** Absent where runs share one state on the server, and so fail side by side. */
  perSecond?: number;
  /** Of the CPU, from 0 to 1. */
  scriptShare?: number;
}
