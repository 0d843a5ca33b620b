//! A run for each row of a journey's data.

use crate::project::Project;

const PAGE: (&str, &str) =
    ("index.html", "<input aria-label=Name onchange=\"fetch('/reply?got=' + encodeURIComponent(this.value))\">");

fn journey(rows: &str) -> String {
    format!(
        "---\nrows: {rows}\n---\n# Greet\n- Go to \"/\"\n- Fill in \"Name\" with \"{{{{name}}}}\"\n- Leave the field"
    )
}

#[test]
fn each_row_runs_with_its_values_however_the_file_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (file, content, warns) in [
        ("rows.CSV", b"Name;Age\r\nRen\xe9e;1\r\n{{unique}};2\r\n;\r\n".to_vec(), true),
        ("rows.txt", utf16("\u{feff}age\tNAME\r\n1\tRenée\r\n2\t{{unique}}\r\n"), false),
        ("rows.json", "\u{feff}[{\"name\": \"Renée\"}, {\"Name\": \"{{unique}}\"}]".into(), false),
        ("rows.yml", "- name: “Renée”\r- name: '{{unique}}'\r".into(), false),
    ] {
        let project = Project::new(&[PAGE, ("j/j.md", &journey(file))]);
        project.write(&format!("j/{file}"), content);
        let ran = project.run("j");
        assert_eq!(ran.field("journey"), ["Greet [row 1: Renée]", "Greet [row 2: {{unique}}]"], "{ran:?}");
        assert_eq!((ran.code, ran.err.contains("is read as windows-1252")), (Some(0), warns), "{ran:?}");
        assert_eq!(project.server.requests("/reply"), ["/reply?got=Ren%C3%A9e", "/reply?got=%7B%7Bunique%7D%7D"]);
    }
}

#[test]
fn one_row_can_be_chosen_and_a_mistake_is_found_before_any_runs() {
    let project = Project::new(&[PAGE, ("j.md", &journey("rows.csv")), ("rows.csv", "name\nAda\nBo\n")]);
    assert_eq!(project.run("j.md --row 2").field("row"), ["2"]);
    for (rows, flags, cause) in [
        ("name\nAda\n", "--row 2", "none of the journeys has a row 2"),
        ("nmae\nAda\n", "", "did you mean {{nmae}}, which the rows have?"),
        ("name\nAda\nBo,x\n", "", "j.md:2: rows.csv: line 3 has 2 values"),
        ("name\n", "", "there are no rows"),
    ] {
        project.write("rows.csv", rows);
        let ran = project.run(&format!("j.md {flags}"));
        assert!(ran.code == Some(2) && ran.out.is_empty() && ran.err.contains(cause), "{cause}: {ran:?}");
    }
}
