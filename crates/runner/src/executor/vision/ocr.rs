//! Reads the text in a picture with the `tesseract` program.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::process::Command;

const PROGRAM_VARIABLE: &str = "SUREFOOT_TESSERACT";
const LANGUAGE_VARIABLE: &str = "SUREFOOT_OCR_LANGUAGE";
const TIME_LIMIT: Duration = Duration::from_secs(60);
const MAX_WORDS: usize = 5000;
/// Tesseract's confidence, out of 100, below which a word may well be another.
const SURE: f32 = 70.0;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Reading {
    pub text: String,
    /// It found words, and is sure of each.
    pub is_sure: bool,
}

pub(super) async fn read(png: &[u8]) -> Result<Reading, String> {
    let setting = |name, default: &str| std::env::var_os(name).filter(|it| !it.is_empty()).unwrap_or(default.into());
    let program: OsString = setting(PROGRAM_VARIABLE, "tesseract");
    let mut command = Command::new(&program);
    // Mode 11 looks for scattered words, as in a chart or a banner, rather than for paragraphs.
    command.args(["stdin", "stdout", "--psm", "11", "-l"]).arg(setting(LANGUAGE_VARIABLE, "eng")).arg("tsv");
    // It is given a page's pixels, so it is not given the run's secrets.
    let needed = std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "TESSDATA_PREFIX");
    command.env_clear().envs(needed).env("OMP_THREAD_LIMIT", "1").kill_on_drop(true);
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!(
            "text in an image needs the program {}, which was not found; install it (Debian's package is \
             tesseract-ocr), or name it in {PROGRAM_VARIABLE}",
            program.display()
        ),
        _ => format!("{} did not start: {error}", program.display()),
    })?;
    let input = child.stdin.take();
    let give = async {
        if let Some(mut input) = input {
            // If it ends without reading, its status says why.
            let _ = input.write_all(png).await;
        }
    };
    let finished = tokio::time::timeout(TIME_LIMIT, async { tokio::join!(give, child.wait_with_output()).1 }).await;
    let output = finished.map_err(|_| format!("tesseract did not finish in {TIME_LIMIT:?}"))?;
    let output = output.map_err(|error| format!("tesseract's answer was lost: {error}"))?;
    let table = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() || !table.starts_with("level\t") {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("tesseract failed ({}): {}", output.status, complaint.lines().next().unwrap_or_default()));
    }
    Ok(parse(&table))
}

/// The last two of a row's twelve columns are the confidence and the word.
fn parse(table: &str) -> Reading {
    let word = |row| {
        let mut columns = str::splitn(row, 12, '\t').skip(10);
        Some((columns.next()?.parse::<f32>().ok()?, columns.next()?.trim())).filter(|(_, word)| !word.is_empty())
    };
    let words: Vec<_> = table.lines().filter_map(word).take(MAX_WORDS).collect();
    let mut lettered = words.iter().filter(|(_, word)| word.contains(char::is_alphanumeric)).peekable();
    Reading {
        is_sure: lettered.peek().is_some() && lettered.all(|(confidence, _)| *confidence >= SURE),
        text: words.iter().map(|(_, word)| *word).collect::<Vec<_>>().join(" "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_doubtful_word_or_none_at_all_makes_a_reading_unsure() {
        let table = |rows: &[&str]| rows.iter().map(|row| format!("{}{row}\n", "1\t".repeat(10))).collect::<String>();
        let sure = parse(&table(&["conf\ttext", "-1\t", "96.1\tTotal", "12\t|", "91\t42"]));
        assert_eq!(sure, Reading { text: "Total | 42".into(), is_sure: true });
        assert!(!parse(&table(&["96\tTotal", "40\t4Z"])).is_sure);
        assert!(!parse(&table(&["-1\t"])).is_sure);
    }
}
