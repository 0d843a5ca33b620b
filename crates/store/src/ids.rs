//! Ids that sort by age, in any collation.

use std::sync::atomic::{AtomicI64, Ordering};

/// In Unix milliseconds.
pub fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// Such as `job_0664f1c2a9b3e07d41c95a2b8f`. Those of one process are in the order in which it made them.
pub fn new_id(kind: &str) -> String {
    static LATEST: AtomicI64 = AtomicI64::new(0);
    let micros = jiff::Timestamp::now().as_microsecond();
    let after = |latest: i64| micros.max(latest + 1);
    let latest = LATEST.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |latest| Some(after(latest)));
    let mut random = [0; 6];
    getrandom::fill(&mut random).expect("the operating system has a source of randomness");
    format!("{kind}_{:014x}{}", after(latest.unwrap_or_default()), hex::encode(random))
}

/// The month that a time is in, by UTC.
pub(crate) fn month_of(time: i64) -> String {
    jiff::Timestamp::from_millisecond(time).unwrap_or_default().strftime("%Y-%m").to_string()
}
