//! Turns Playwright tests into journeys.
