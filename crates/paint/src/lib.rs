//! Pictures of a laid-out page.
