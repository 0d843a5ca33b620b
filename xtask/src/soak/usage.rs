//! What a process uses, read from `/proc`. Where there is none, nothing is measured, and the output says so.

use std::{fmt, fs};

/// How much a process may grow and still count as flat. V8 grows its heap in large steps before it collects.
pub const RUNNER_SLACK_KIB: u64 = 4 << 10;
pub const NODE_SLACK_KIB: u64 = 64 << 10;
/// Two runs that are under way hold a varying number of sockets.
const FILES_SLACK: u64 = 10;
/// `/proc` counts time in hundredths of a second on every architecture that Rust supports.
const TICKS: f64 = 100.0;

pub struct Samples {
    process: u32,
    resident_kib: Vec<u64>,
    files: Vec<u64>,
}

impl Samples {
    pub fn of(process: u32) -> Self {
        Self { process, resident_kib: Vec::new(), files: Vec::new() }
    }

    pub fn take(&mut self) {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process)).unwrap_or_default();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
        if let (Some(Ok(resident)), Ok(files)) =
            (resident.map(str::parse), fs::read_dir(format!("/proc/{}/fd", self.process)))
        {
            self.resident_kib.push(resident);
            self.files.push(files.count() as u64);
        }
    }

    pub fn memory_is_flat(&self, slack_kib: u64) -> bool {
        is_flat(&self.resident_kib, slack_kib)
    }

    pub fn files_are_flat(&self) -> bool {
        is_flat(&self.files, FILES_SLACK)
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Some(memory), Some(files)) = (trend(&self.resident_kib), trend(&self.files)) else {
            return f.write_str("not measured");
        };
        let (early, late) = (memory.0 as f64 / 1024.0, memory.1 as f64 / 1024.0);
        write!(f, "memory {early:.1} → {late:.1} MiB, open files {} → {}", files.0, files.1)
    }
}

/// The second fifth, by which caches are warm, and the last.
fn early_and_late<T>(all: &[T]) -> Option<(&[T], &[T])> {
    let fifth = all.len() / 5;
    (fifth > 0).then(|| (&all[fifth..2 * fifth], &all[all.len() - fifth..]))
}

fn trend(samples: &[u64]) -> Option<(u64, u64)> {
    let median = |part: &[u64]| {
        let mut sorted = part.to_vec();
        sorted.sort_unstable();
        sorted[sorted.len() / 2]
    };
    early_and_late(samples).map(|(early, late)| (median(early), median(late)))
}

fn is_flat(samples: &[u64], slack: u64) -> bool {
    trend(samples).is_none_or(|(early, late)| late <= early + slack)
}

pub fn cpu_seconds(process: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    // `utime` and `stime` are counted from the end of the name, which may hold spaces.
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(11).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / TICKS
}

/// Milliseconds a run, early and late, from the total after each run.
pub fn cost_of_a_run(totals: &[f64]) -> (f64, f64) {
    let cost = |part: &[f64]| (part[part.len() - 1] - part[0]) * 1000.0 / part.len() as f64;
    early_and_late(totals).map_or((0.0, 0.0), |(early, late)| (cost(early), cost(late)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leak_is_not_flat_but_warming_up_and_spikes_are() {
        let samples = |at: fn(u64) -> u64| (0..100).map(at).collect::<Vec<_>>();
        assert!(!is_flat(&samples(|run| 30 + run), FILES_SLACK));
        assert!(is_flat(&samples(|run| 30 + 5 * run.min(15)), FILES_SLACK));
        assert!(is_flat(&samples(|run| if run % 7 == 0 { 900 } else { 30 }), FILES_SLACK));
    }
}
