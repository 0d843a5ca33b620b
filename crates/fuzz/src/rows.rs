//! A file of rows, read as each format in turn.

use std::path::Path;

use surefoot_journey::fixtures::{Format, parse};

const SEEDS: [&str; 5] = [
    "Case,First Name,amount\r\nplain,Zoë,007\r\n\r\n\"a, \"\"b\"\"\",\"two\nlines\",{{x}}\r\n",
    "sep=;\nid;total\n1;1,50\nid;total\n2;“3”\n",
    r#"[{"id": 1.50, "user": {"tags": ["a", null, true]}}, {"id": "\u00e9\"", "user": -1e3}]"#,
    "{\"id\": 1}\n{\"id\": 2}\n",
    "- id: 007\n  user: &a { name: “Ada”, tags: [x, 'y'] }\n- id: |\n    two\n  user: *a\n",
];

pub fn seeds() -> Vec<Vec<u8>> {
    SEEDS.map(Vec::from).into()
}

pub fn run(input: &[u8], _: &Path) -> bool {
    let Ok(decoded) = surefoot_files::decode(input) else { return false };
    let sheets = [Format::Csv, Format::Json, Format::Yaml].map(|format| parse(&decoded.text, format));
    for rows in sheets.iter().flatten() {
        assert!(!rows.is_empty());
        for (row, number) in rows.iter().zip(1..) {
            assert!(row.number == number && !row.name().contains(char::is_control), "{row:?}");
        }
    }
    sheets.iter().any(Result::is_ok)
}
