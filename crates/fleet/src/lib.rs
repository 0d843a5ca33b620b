//! Gets runs to workers, and their verdicts and artifacts back.
