//! Bundles, explanations and reports.
