//! Finds the characters that a picture must not show.

/// A field that holds this many of a secret's first characters is being given that secret.
const TELLING_START: usize = 3;

pub(crate) struct Secrets(Vec<String>);

/// Text as it is compared: layout changes its case and its white space, and breaks it with invisible characters.
fn folded(character: char) -> impl Iterator<Item = char> {
    let is_unseen = character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    character.to_uppercase().filter(move |_| !is_unseen)
}

impl Secrets {
    pub fn new(secrets: &[String]) -> Self {
        let all = secrets.iter().map(|secret| secret.chars().flat_map(folded).collect::<String>());
        Self(all.filter(|secret| !secret.is_empty()).collect())
    }

    /// For each character, whether it is part of a secret.
    pub fn find_in(&self, text: &[char]) -> Vec<bool> {
        let mut is_secret = vec![false; text.len()];
        if self.0.is_empty() {
            return is_secret;
        }
        let (mut searched, mut sources) = (String::new(), Vec::new());
        for (index, &character) in text.iter().enumerate() {
            searched.extend(folded(character));
            sources.resize(searched.len(), index);
        }
        for secret in &self.0 {
            for (start, _) in searched.match_indices(secret.as_str()) {
                is_secret[sources[start]..=sources[start + secret.len() - 1]].fill(true);
            }
        }
        is_secret
    }

    /// As `find_in`, for the value of a field, which may have been typed only in part or cut off by `maxlength`.
    pub fn find_in_value(&self, value: &[char]) -> Vec<bool> {
        let start: String = value.iter().copied().flat_map(folded).collect();
        let is_start = start.chars().count() >= TELLING_START && self.0.iter().any(|secret| secret.starts_with(&start));
        if is_start { vec![true; value.len()] } else { self.find_in(value) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(secret: &str, text: &str) -> String {
        let text: Vec<char> = text.chars().collect();
        let is_secret = Secrets::new(&[secret.into(), " ".into()]).find_in_value(&text);
        text.iter().zip(is_secret).map(|(&character, is_secret)| if is_secret { '#' } else { character }).collect()
    }

    #[test]
    fn a_secret_is_found_whatever_its_case_and_spacing() {
        assert_eq!(shown("Straße 7", "at STRAS\u{ad}SE\n7, straße7."), "at ##########, #######.");
        assert_eq!(shown("hunter2", "hunt"), "####");
        assert_eq!(shown("hunter2", "a hunter"), "a hunter");
    }
}
