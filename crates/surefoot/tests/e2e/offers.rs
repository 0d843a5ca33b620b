//! The phrases that a missing or ambiguous target's message offers.

use crate::project::Project;

const PAGE: &str = r#"<h1>Customers</h1>
<label>Full name <input></label> <label>Code <input readonly></label> <label><input type=checkbox> Send news</label>
<button>Save draft</button> <button disabled>Save all</button> <button hidden>Save copy</button>
<button>Say "hi"</button> <button>Same</button> <button>Same</button>
<table><tr><td>Acme Tools<td><button>Edit</button><tr><td>Birch Dental<td><button>Edit</button></table>
<div role=combobox aria-label=Plan tabindex=0 onclick="plans.hidden = false">Choose</div>
<ul id=plans role=listbox hidden><li role=option>Annual<li role=option>Monthly</ul>"#;

/// A step with `T` for its target, what stands there, and the offers.
const CASES: [(&str, &str, &[&str]); 9] = [
    ("Click T", "the \"Save drfat\" button", &["the \"Save draft\" button"]),
    ("Click T", "the \"Say hi\" link", &["the `Say \"hi\"` button"]),
    ("Click T", "the \"Same\" button", &["the first \"Same\" button", "the second \"Same\" button"]),
    (
        "Click T",
        "\"Edit\"",
        &[
            "the \"Edit\" button in the row containing \"Acme Tools\"",
            "the \"Edit\" button in the row containing \"Birch Dental\"",
        ],
    ),
    (
        "Click T",
        "\"Edit\" in the row containing \"Birch Dentl\"",
        &["the \"Edit\" button in the row containing \"Birch Dental\""],
    ),
    ("Fill in T with \"x\"", "\"Nothing like it\"", &["the \"Full name\" field"]),
    ("Check T", "\"Newsletter\"", &["the \"Send news\" checkbox"]),
    ("Expect to see T", "\"Costumers\"", &["the \"Customers\" heading"]),
    ("Select T from \"Plan\"", "\"Anual\"", &["\"Annual\"", "\"Monthly\""]),
];

fn offers(message: &str) -> Vec<&str> {
    message.split_once("; try: ").map(|(_, offers)| offers.split(" or ").collect()).unwrap_or_default()
}

#[test]
fn every_offered_phrase_makes_its_step_work() {
    let steps =
        |form: &str, target: &str| format!("- Go to \"/\"\n- Ideally, {}\n", form.replace(" T", &format!(" {target}")));
    let wrong: String = CASES.iter().map(|(form, target, _)| steps(form, target)).collect();
    let project = Project::new(&[("index.html", PAGE), ("wrong.md", &wrong)]);
    let run = project.run("wrong.md").runs().remove(0);
    let warnings: Vec<_> = run["warnings"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    assert_eq!(
        warnings.iter().map(|warning| offers(warning)).collect::<Vec<_>>(),
        CASES.map(|case| case.2),
        "{warnings:#?}"
    );

    let mended = CASES.iter().flat_map(|(form, _, offers)| offers.iter().map(|offer| steps(form, offer)));
    project.write("mended.md", mended.collect::<String>());
    let ran = project.run("mended.md");
    assert_eq!((ran.code, ran.field("warnings")), (Some(0), vec!["[]".into()]));
}

#[test]
fn an_offer_has_variables_for_their_values_and_no_secret() {
    let page = "<input aria-label=Name onchange=\"this.after(Object.assign(document.createElement('button'), \
                { textContent: 'Open ' + this.value }))\">";
    let name = |value| format!("- Fill in \"Name\" with \"{{{{{value}}}}}\"\n- Leave the field\n");
    let journey = format!("- Go to \"/\"\n{}{}- Click \"Open it\"", name("unique"), name("secret.name"));
    let project = Project::new(&[("index.html", page), ("j.md", &journey)]);
    let mut command = project.command("run j.md --base-url URL --json --no-pictures");
    let ran = crate::project::Ran::from(command.env("SUREFOOT_SECRET_NAME", "correct-horse").output().unwrap());
    let reason = &ran.field("reason")[0];
    assert!(offers(reason).contains(&"the \"Open {{unique}}\" button"), "{reason}");
    assert!(offers(reason).iter().all(|offer| !offer.contains("correct") && !offer.contains("[secret]")), "{reason}");
    assert!(!ran.field("explanation")[0].contains("try:"));
}
