use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE};

use super::*;

#[test]
fn a_secret_is_found_however_it_is_escaped() {
    let redactor = Redactor::new(["p@ss \"wörd\"/😀", "", "p@ss"]);
    for text in [
        "p@ss \"wörd\"/😀",
        "P@SS  \"WÖRD\"/😀",
        "p%40ss+%22w%C3%B6rd%22%2f%F0%9F%98%80",
        "p%2540ss%2520%2522w%25C3%25B6rd%2522%252F%25F0%259F%2598%2580",
        r#"p@ss \"w\u00f6rd\"\/\ud83d\ude00"#,
        r#"p@ss \\\"w\\u00F6rd\\\"/😀"#,
        "p&#64;ss&nbsp;&quot;w&ouml;rd&#x22;&#x2F;&#128512;",
        "p&amp;#64;ss &amp;quot;wörd&amp;quot;/😀",
    ] {
        assert_eq!(redactor.redact(&format!("<{text}>")), "<[secret]>", "{text}");
    }
}

#[test]
fn any_secret_is_found_in_base64_hex_and_utf16_wherever_it_starts() {
    let mut random = fastrand::Rng::with_seed(7);
    let alphabet: Vec<char> = "abcXYZ019 +/%&\\\"<?~;é漢".chars().collect();
    for _ in 0..100 {
        let middle: String = (0..random.usize(6..20)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let secret = format!("q{middle}z");
        let redactor = Redactor::new([secret.as_str()]);
        let text = format!("{}{secret}{}", "-".repeat(random.usize(..6)), "-".repeat(random.usize(..6)));
        let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        assert!(redactor.finds(serde_json::to_string(&text).unwrap().as_bytes()), "{secret}");
        for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let standard = STANDARD.encode(&bytes);
            let in_url = standard.replace('+', "%2B").replace('/', "%2F");
            let encoded = [URL_SAFE.encode(&bytes), hex::encode(&bytes), hex::encode_upper(&bytes), in_url, standard];
            for form in encoded.map(String::into_bytes).into_iter().chain([bytes]) {
                assert!(redactor.finds(&form), "{secret} in {}", String::from_utf8_lossy(&form));
                assert!(!redactor.finds(&redactor.redact_bytes(&form)), "{secret}");
            }
        }
    }
}

#[test]
fn redacting_twice_changes_nothing() {
    let redactor = Redactor::new(["secret"]).with_credentials();
    assert_eq!(redactor.redact(&redactor.redact("a secret, ?token=x")), "a [secret], ?token=[secret]");
}

#[test]
fn credentials_are_known_by_their_names_and_forms() {
    let redactor = Redactor::default().with_credentials();
    for template in [
        r#"{"access_token": "X","n":1}"#,
        r#"{"body":"{\"password\":\"X\"}"}"#,
        "{ apiKey: 'X' }",
        "/a?user%5Bpassword%5D=X&b=1",
        "/back?code=X&state=1",
        "Authorization: Bearer X",
        "https://ada:X@example.test/",
        "name=\"password\"\r\n\r\nX\r\n--",
        r#"<meta name="csrf-token" content="X">"#,
    ] {
        assert_eq!(redactor.redact(&template.replace('X', "k3Jd92mQx71pLa")), template.replace('X', MARK));
    }
    assert_eq!(redactor.redact(r#"{"secret":"a\"b\\","c":"d"}"#), r#"{"secret":"[secret]","c":"d"}"#);
    assert_eq!(redactor.redact("(eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln)"), "([secret])");
    for text in ["unexpected token: '<'", "Basic information", "/a?code=404", "http://a.test:80/@b", r#""bypass":"a""#]
    {
        assert_eq!(redactor.redact(text), text);
    }
}

#[test]
fn a_token_that_was_named_once_is_hidden_everywhere_but_a_setting_is_not() {
    let mut redactor = Redactor::default();
    redactor.learn_from(r#"{"token":"k3Jd92mQx71pLa","password":"Enter a password"}"#);
    redactor.learn("en-US");
    assert_eq!(redactor.redact("/u/k3Jd92mQx71pLa en-US Enter a password"), "/u/[secret] en-US Enter a password");
}

#[test]
fn an_ordinary_word_as_a_password_is_hidden_only_as_a_whole_value() {
    let mut redactor = Redactor::default();
    ["wrong", "hunter2"].into_iter().for_each(|password| redactor.add_password(password));
    assert_eq!(
        redactor.redact(r#"with "wrong": p=wrong&q=1 went wrong, {"wrong":1} HUNTER2!"#),
        r#"with "[secret]": p=[secret]&q=1 went wrong, {"wrong":1} [secret]!"#
    );
}
