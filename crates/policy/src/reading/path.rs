//! The segments that a path may come to, once proxies and frameworks have decoded and tidied it.

use percent_encoding::percent_decode_str;

pub(crate) type Path = Vec<String>;

/// How many servers in a row may each decode a path.
const MAX_DECODINGS: usize = 4;

/// Without repeats. Most paths have one.
pub(super) fn readings(path: &str) -> Vec<Path> {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let mut splits: Vec<Path> = vec![path.split('/').skip(1).map(decode).collect()];
    let mut decoded = path.to_owned();
    for _ in 0..MAX_DECODINGS {
        if !decoded.contains('%') {
            break;
        }
        decoded = decode(&decoded);
        let before_an_end = decoded.split(['\0', '?', '#']).next().unwrap_or_default();
        splits
            .extend([&decoded, before_an_end].map(|text| text.split(['/', '\\']).skip(1).map(str::to_owned).collect()));
    }
    for tidy in [without_matrix_parameters, without_empty_segments, without_dots, without_empty_segments] {
        splits.extend(splits.iter().map(tidy).collect::<Vec<_>>());
        splits.sort();
        splits.dedup();
    }
    // A closing slash names the same route.
    splits.iter_mut().for_each(|path| drop(path.pop_if(|last| last.is_empty())));
    splits.sort();
    splits.dedup();
    splits
}

fn without_matrix_parameters(path: &Path) -> Path {
    path.iter().map(|segment| segment.split(';').next().unwrap_or_default().to_owned()).collect()
}

fn without_empty_segments(path: &Path) -> Path {
    path.iter().filter(|segment| !segment.is_empty()).cloned().collect()
}

fn without_dots(path: &Path) -> Path {
    let mut kept = Vec::new();
    for segment in path {
        match segment.as_str() {
            "." => {}
            ".." => drop(kept.pop()),
            _ => kept.push(segment.clone()),
        }
    }
    kept
}
