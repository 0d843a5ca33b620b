//! Soft wrap opportunities between two characters, neither of them a space.
//! <https://www.unicode.org/reports/tr14/>, with Chromium's stricter rules for ASCII.

use style::values::computed::WordBreak;
use unicode_linebreak::BreakClass::{self, *};
use unicode_linebreak::break_property;

pub(crate) fn may_break_between(before: char, after: char, word_break: WordBreak) -> bool {
    if word_break != WordBreak::BreakAll && before.is_ascii() && after.is_ascii() {
        return may_break_ascii(before, after);
    }
    let (before, after) = (break_property(before as u32), break_property(after as u32));
    if before == ZeroWidthSpace {
        return true;
    }
    if sticks_to_next(before) || sticks_to_previous(after) {
        return false;
    }
    match word_break {
        WordBreak::BreakAll => true,
        _ if matches!(before, After | Hyphen | BeforeAndAfter) || after == BeforeAndAfter => true,
        WordBreak::KeepAll => false,
        _ => is_ideograph(before) || is_ideograph(after),
    }
}

fn may_break_ascii(before: char, after: char) -> bool {
    match after {
        '(' | '<' | '[' | '{' => !before.is_ascii_alphanumeric() && !"$'(/<@[^_`{".contains(before),
        _ => matches!(before, '-' | '?') && !"!\"$'),./:;?]}".contains(after),
    }
}

fn sticks_to_next(class: BreakClass) -> bool {
    matches!(class, OpenPunctuation | NonBreakingGlue | WordJoiner | ZeroWidthJoiner | Quotation | Before)
}

fn sticks_to_previous(class: BreakClass) -> bool {
    matches!(class, ClosePunctuation | CloseParenthesis | Exclamation | InfixSeparator | Symbol | NonStarter)
        || matches!(class, NonBreakingGlue | WordJoiner | ZeroWidthJoiner | ZeroWidthSpace | CombiningMark)
        || matches!(class, Quotation | After | Hyphen | Inseparable | EmojiModifier)
}

fn is_ideograph(class: BreakClass) -> bool {
    matches!(class, Ideographic | ConditionalJapaneseStarter | HangulLvSyllable | HangulLvtSyllable | EmojiBase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_after_hyphens_and_between_ideographs_only() {
        let breaks = |a, b| may_break_between(a, b, WordBreak::Normal);
        assert!(breaks('-', 'a') && breaks('漢', '字') && breaks('\u{200b}', 'a'));
        assert!(!breaks('a', 'b') && !breaks('/', 'a') && !breaks('字', '。') && !breaks('a', '\u{a0}'));
        assert!(may_break_between('a', 'b', WordBreak::BreakAll));
    }
}
