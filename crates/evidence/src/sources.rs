//! From a stack trace to a line of the app's own source: <https://tc39.es/ecma426/>

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use sourcemap::DecodedMap;
use url::Url;

use crate::bundle::Source;

/// A longer line is minified, and says nothing.
const MAX_CODE_BYTES: usize = 200;

/// Where a script's map is.
pub enum MapPlace {
    Inline(Vec<u8>),
    At(Url),
}

impl MapPlace {
    /// A `SourceMap` header comes before the script's last comment.
    pub fn of(url: &Url, headers: &[(String, String)], script: &[u8]) -> Option<Self> {
        let is_map = |name: &str| ["sourcemap", "x-sourcemap"].iter().any(|known| name.eq_ignore_ascii_case(known));
        let script = String::from_utf8_lossy(script);
        let in_comment = || {
            let start = ["//# sourceMappingURL=", "//@ sourceMappingURL="].iter().find_map(|it| script.rsplit_once(it));
            start?.1.split_whitespace().next()
        };
        let address =
            headers.iter().find(|(name, _)| is_map(name)).map(|(_, value)| value.trim()).or_else(in_comment)?;
        match address.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            Some((kind, data)) if kind.ends_with(";base64") => {
                STANDARD_NO_PAD.decode(data.trim_end_matches('=')).ok().map(Self::Inline)
            }
            Some((_, data)) => Some(Self::Inline(percent_encoding::percent_decode_str(data).collect())),
            None => url.join(address).ok().filter(|url| matches!(url.scheme(), "http" | "https")).map(Self::At),
        }
    }
}

/// The places in a stack, innermost first.
pub fn frames(stack: &str) -> impl Iterator<Item = Source> {
    stack.lines().filter_map(|line| {
        let call = line.trim().strip_prefix("at ")?;
        let place = call.strip_suffix(')').and_then(|call| call.split_once(" (")).map_or(call, |(_, place)| place);
        let (rest, column) = place.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':').filter(|(file, _)| file.contains("://"))?;
        Some(Source { file: file.into(), line: line.parse().ok()?, column: column.parse().ok()?, code: None })
    })
}

/// By the address of their script.
#[derive(Default)]
pub struct SourceMaps(HashMap<String, DecodedMap>);

impl SourceMaps {
    /// A map that cannot be read is passed over, and its script's own lines are used.
    pub fn add(&mut self, script: &str, map: &[u8]) {
        let map = map.strip_prefix("\u{feff}".as_bytes()).unwrap_or(map);
        self.0.extend(sourcemap::decode_slice(map).ok().map(|map| (script.to_owned(), map)));
    }

    /// The innermost frame in the app's own source or, if all are in libraries, the innermost.
    pub fn locate(&self, stack: &str) -> Option<Source> {
        let places = frames(stack).map(|frame| self.original(&frame).unwrap_or((is_library(&frame.file), frame)));
        places.min_by_key(|(is_library, _)| *is_library).map(|(_, source)| source)
    }

    fn original(&self, frame: &Source) -> Option<(bool, Source)> {
        let (line, column) = (frame.line.checked_sub(1)?, frame.column.saturating_sub(1));
        let map = self.0.get(&frame.file)?;
        let token = map.lookup_token(line, column)?;
        // A section of an index map counts its own lines.
        let is_on_line = matches!(map, DecodedMap::Index(_)) || token.get_dst_line() == line;
        let (file, map) = (token.get_source().filter(|_| is_on_line)?, token.sourcemap());
        let code = map
            .get_source_contents(token.get_src_id())
            .and_then(|text| text.lines().nth(token.get_src_line() as usize));
        let source = Source {
            file: tidy(file, &frame.file),
            line: token.get_src_line().saturating_add(1),
            column: token.get_src_col().saturating_add(1),
            code: code.map(str::trim).filter(|code| code.len() <= MAX_CODE_BYTES).map(str::to_owned),
        };
        let is_ignored = map.ignore_list().any(|id| *id == token.get_src_id());
        Some((is_ignored || is_library(file) || is_library(&frame.file), source))
    }
}

fn is_library(file: &str) -> bool {
    ["node_modules", "/.vite/deps/", "/bower_components/", "/.yarn/"].iter().any(|folder| file.contains(folder))
}

/// As the project would name it: `src/App.tsx` for `../../src/App.tsx` or `webpack://shop/./src/App.tsx`.
fn tidy(file: &str, script: &str) -> String {
    let joined = Url::parse(script).and_then(|script| script.join(file));
    let path = joined.as_ref().map_or(file, Url::path).trim_start_matches('/');
    percent_encoding::percent_decode_str(path).decode_utf8_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = r#"{"version":3,"sources":["../node_modules/ui/index.js","webpack://shop/./src/Cart.tsx"],
        "sourcesContent":[null,"import 'ui';\n  total.toFixed();"],"names":[],"mappings":"AAAA,UCCE"}"#;

    #[test]
    fn the_first_frame_in_the_apps_own_source_is_preferred() {
        let mut maps = SourceMaps::default();
        maps.add("http://a.test/js/app.js", MAP.as_bytes());
        let stack = "at map (native)\n at f (http://a.test/js/app.js:1:3)\n    at http://a.test/js/app.js:1:15";
        let own = Source { file: "src/Cart.tsx".into(), line: 2, column: 3, code: Some("total.toFixed();".into()) };
        assert_eq!(maps.locate(stack), Some(own));
        assert_eq!(maps.locate("at http://a.test/js/app.js:1:3").unwrap().file, "node_modules/ui/index.js");
        assert_eq!(maps.locate("at http://a.test/js/app.js:9:3").unwrap().file, "http://a.test/js/app.js");
    }
}
