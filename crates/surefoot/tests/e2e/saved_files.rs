//! Journeys and the configuration, as editors and word processors save them.

use crate::project::Project;

#[test]
fn a_journey_in_a_legacy_encoding_runs_and_the_guess_is_told() {
    let project = Project::new(&[("index.html", "<button>Сохранить изменения</button>"), ("j.md", "- Do \"part.md\"")]);
    project.write("part.md", encoding_rs::WINDOWS_1251.encode("- Go to “/”\r\n- Click «Сохранить изменения»\r\n").0);
    let ran = project.run("j.md");
    assert!(ran.code == Some(0) && ran.err.contains("part.md is not UTF-8, and is read as windows-1251"), "{ran:?}");
}

#[test]
fn a_configuration_from_a_word_processor_is_read() {
    let project = Project::new(&[("index.html", "Hello"), ("j.md", "---\nrestricted: no\n---\n- Go to \"/\"")]);
    let text =
        format!("# Café\r\njourneys = [‘j.md’]\r\n[environments.a]\r\nbase_url\u{a0}= “{}”", project.server.url());
    let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.clone().into_bytes(), wide, encoding_rs::WINDOWS_1252.encode(&text).0.into()] {
        project.write("surefoot.toml", bytes);
        let ran = project.surefoot("run");
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }
}

#[test]
fn a_configuration_that_cannot_be_trusted_is_refused_with_its_cause() {
    let project = Project::new(&[("j.md", "- Reload")]);
    for (bytes, cause) in [
        (&b"[environments.a]\nbaseURL = 'http://localhost'"[..], "Did you mean `base_url`?"),
        (b"[policies.a]\npurpose = 'Caf\xe9 cr\xe8me'", "seems to be in windows-1252"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "is not text"),
    ] {
        project.write("surefoot.toml", bytes);
        let ran = project.surefoot("check j.md");
        assert!(ran.code == Some(2) && ran.err.contains(cause), "{ran:?}");
    }
}
