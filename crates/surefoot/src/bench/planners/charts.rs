//! A bar chart for each figure, and a page that holds them all. Neither has a script or needs another file.

use super::table::{self, MEASURES, Measure, Unit};
use surefoot_runner::scores::{Score, Trial};

const COLOURS: [&str; 6] = ["#2f7ed8", "#e08a1e", "#2a9d74", "#c2569b", "#7d69cb", "#7f8c99"];
const BAR_WIDTH: f64 = 260.0;
const ROW_HEIGHT: usize = 42;
const STYLE: &str = ":root{color-scheme:light dark;font:15px system-ui,sans-serif}body{max-width:72rem;margin:2rem auto;\
    padding:0 1rem}table{border-collapse:collapse;font-variant-numeric:tabular-nums}td,th{padding:.3rem .9rem;\
    border-bottom:1px solid #8884;text-align:right}th:first-child{text-align:left}tbody th{font-weight:400}\
    section{display:flex;flex-wrap:wrap;gap:1.5rem;margin:2rem 0}li{margin:.4rem 0;overflow-wrap:anywhere}";

fn escaped(text: &str) -> String {
    let plain = text.replace(char::is_control, " ");
    plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// By name. A figure that no planner has gets none.
pub fn all(scores: &[Score]) -> Vec<(&'static str, String)> {
    let measured = MEASURES.iter().filter(|measure| scores.iter().any(|score| (measure.value)(score).is_some()));
    measured.map(|measure| (measure.name, chart(measure, scores))).collect()
}

fn chart(measure: &Measure, scores: &[Score]) -> String {
    let largest = scores.iter().filter_map(measure.value).fold(f64::MIN_POSITIVE, f64::max);
    let full = if measure.unit == Unit::Share { 1.0 } else { largest };
    let bar = |(index, score): (usize, &Score)| {
        let (top, colour) = (42 + index * ROW_HEIGHT, COLOURS[index % COLOURS.len()]);
        let width = ((measure.value)(score).unwrap_or(0.0) / full * BAR_WIDTH).max(1.0);
        format!(
            "<text y=\"{top}\">{}</text><rect y=\"{}\" width=\"{width:.1}\" height=\"16\" fill=\"{colour}\"/>\
             <text x=\"{:.1}\" y=\"{}\">{}</text>",
            escaped(&score.planner),
            top + 5,
            width + 6.0,
            top + 18,
            measure.shown(score),
        )
    };
    let (heading, height) = (measure.heading, 30 + scores.len() * ROW_HEIGHT);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"340\" height=\"{height}\" role=\"img\" fill=\"currentColor\" \
         font-family=\"system-ui,sans-serif\" font-size=\"13\"><title>{heading}</title>\
         <text y=\"16\" font-size=\"15\" font-weight=\"600\">{heading}</text>{}</svg>\n",
        scores.iter().enumerate().map(bar).collect::<String>(),
    )
}

fn html_table(rows: &[Vec<String>]) -> String {
    let cells =
        |tag: &str, row: &[String]| row.iter().map(|text| format!("<{tag}>{}</{tag}>", escaped(text))).collect();
    let line = |row: &Vec<String>| {
        let (heading, rest): (String, String) = (cells("th", &row[..1]), cells("td", &row[1..]));
        format!("<tr>{heading}{rest}</tr>\n")
    };
    let (head, body): (String, String) = (cells("th", &rows[0]), rows[1..].iter().map(line).collect());
    format!("<table><thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table>")
}

pub fn page(scores: &[Score], trials: &[Trial], charts: &[(&str, String)]) -> String {
    let mut journeys: Vec<_> = trials.iter().map(|trial| (&trial.file, &trial.journey)).collect();
    journeys.sort();
    journeys.dedup();
    let tally = |file: &String, score: &Score| {
        let runs = || trials.iter().filter(|trial| trial.file == *file && trial.planner == score.planner);
        format!("{} of {}", runs().filter(|trial| trial.failure.is_none()).count(), runs().count())
    };
    let mut by_journey = table::rows(scores)[..1].to_vec();
    for (file, title) in journeys {
        by_journey.push([title.clone()].into_iter().chain(scores.iter().map(|score| tally(file, score))).collect());
    }
    let failure = |trial: &Trial| {
        let place = escaped(&format!("{}, {}, seed {}", trial.planner, trial.journey, trial.seed));
        Some(format!("<li><b>{place}</b> ({}): {}</li>\n", trial.failure?, escaped(trial.reason.as_deref()?)))
    };
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
         <title>Planners compared</title><style>{STYLE}</style>\n<h1>Planners compared</h1>\n{}\n<section>{}</section>\n\
         <h2>Passes by journey</h2>\n{}\n<h2>Failures</h2>\n<ul>{}</ul></html>\n",
        html_table(&table::rows(scores)),
        charts.iter().map(|(_, svg)| svg.as_str()).collect::<String>(),
        html_table(&by_journey),
        trials.iter().filter_map(failure).collect::<String>(),
    )
}
