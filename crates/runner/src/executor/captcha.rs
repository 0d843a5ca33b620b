//! Recognises a CAPTCHA by what it says. A run never tries to solve one.

use surefoot_protocol::Snapshot;

/// What the frames and prompts of the common services, and most home-made ones, are called.
const PHRASES: [&str; 9] = [
    "i m not a robot",
    "i am not a robot",
    "i am human",
    "verify you are human",
    "verify that you are human",
    "prove you are human",
    "characters you see",
    "cloudflare security challenge",
    "hcaptcha security challenge",
];
/// With only these beside it, "captcha" names the challenge itself, and not a setting such as "Enable CAPTCHA".
const FILLERS: &str =
    "answer below challenge code complete enter here image please solution solve text the this to type";

pub(super) fn is_challenge(role: &str, name: &str) -> bool {
    if !matches!(role, "iframe" | "frame" | "checkbox" | "textbox" | "button") {
        return false;
    }
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let (sentence, is_captcha) = (format!(" {} ", words.join(" ")), |word: &&str| word.ends_with("captcha"));
    let is_filler = |word: &&str| role.ends_with("frame") || FILLERS.split(' ').any(|filler| filler == *word);
    PHRASES.iter().any(|phrase| sentence.contains(&format!(" {phrase} ")))
        || (role != "button" && words.iter().any(is_captcha) && words.iter().all(|it| is_captcha(it) || is_filler(it)))
}

/// The name of the first challenge that a person would see.
pub(super) fn challenge_in(snapshot: &Snapshot) -> Option<&str> {
    // The badge of an invisible CAPTCHA asks nothing: it is a frame that holds links, and no control.
    let is_badge = |id| {
        let mut roles =
            snapshot.nodes.iter().filter(move |node| node.parent == Some(id)).map(|node| node.role.as_str());
        roles.clone().any(|role| role == "link") && !roles.any(|role| matches!(role, "checkbox" | "button"))
    };
    let mut challenges = snapshot.nodes.iter().filter(|node| is_challenge(&node.role, &node.name));
    challenges.find(|node| !is_badge(node.id)).map(|node| node.name.as_str())
}

#[cfg(test)]
mod tests {
    use super::is_challenge;

    #[test]
    fn a_challenge_is_told_from_a_setting_about_one() {
        for (role, name) in
            [("checkbox", "I’m not a robot"), ("iframe", "reCAPTCHA"), ("textbox", "Enter the CAPTCHA:")]
        {
            assert!(is_challenge(role, name), "{name}");
        }
        for (role, name) in [("checkbox", "Enable CAPTCHA"), ("textbox", "reCAPTCHA site key"), ("link", "CAPTCHA")] {
            assert!(!is_challenge(role, name), "{name}");
        }
    }
}
