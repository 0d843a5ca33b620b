use super::*;

fn scope(run: Option<&str>, environment: Option<&str>) -> Scope {
    Scope { run: run.map(Into::into), environment: environment.map(Into::into) }
}

fn entry(scope: Scope, value: &str) -> Entry {
    let binding = Binding { origins: vec!["https://a.test".into(), "https://b.test".into()], ..Binding::default() };
    Entry { name: "api_key".into(), scope, binding, value: value.into() }
}

fn vault(variables: &[(&str, &str)], declared: &str, stored: Result<Vec<Entry>>) -> Vault {
    let variables = variables.iter().map(|(key, value)| (key.to_string(), value.to_string()));
    Vault::new(variables, &toml::from_str(declared).unwrap(), stored)
}

/// HashiCorp Vault's value is its path.
fn find(vault: &Vault, run: &Scope) -> std::result::Result<Secret, String> {
    vault.find("API-key", run, |location| Ok(location.path.clone())).map_err(|error| error.to_string())
}

#[test]
fn the_narrowest_scope_that_fits_is_taken() {
    let scopes = [scope(None, None), scope(None, Some("staging")), scope(Some("nightly"), None)];
    let vault = vault(&[], "", Ok(scopes.iter().map(|scope| entry(scope.clone(), &scope.to_string())).collect()));
    for (run, value) in [
        (scope(Some("other"), Some("local")), "all runs"),
        (scope(Some("other"), Some("staging")), "environment staging"),
        (scope(Some("nightly"), Some("staging")), "run nightly"),
    ] {
        assert_eq!(find(&vault, &run).unwrap().expose(), value);
    }
}

#[test]
fn a_run_outside_the_scope_is_told_so() {
    let stored = vault(&[], "", Ok(vec![entry(scope(None, Some("staging")), "x")]));
    assert!(find(&stored, &scope(None, Some("local"))).unwrap_err().ends_with("only for environment staging"));
    let declared = vault(&[("SUREFOOT_SECRET_API_KEY", "x")], "api-key.environments = ['staging']", Ok(Vec::new()));
    assert!(find(&declared, &Scope::default()).unwrap_err().ends_with("only for the environment staging"));
}

#[test]
fn the_environment_goes_first_and_needs_no_other_source() {
    let (locked, remote) =
        (|| Err(VaultError::Invalid("locked".into())), "api_key.hashicorp.path = 'qa/{environment}'");
    let run = scope(None, Some("staging"));
    assert_eq!(find(&vault(&[("SUREFOOT_SECRET_API_KEY", "own")], remote, locked()), &run).unwrap().expose(), "own");
    assert_eq!(find(&vault(&[], remote, locked()), &run).unwrap().expose(), "qa/staging");
    assert_eq!(find(&vault(&[], "", locked()), &run).unwrap_err(), "locked");
}

#[test]
fn the_configuration_only_narrows_a_stored_binding() {
    let with = |origins| vault(&[], &format!("api_key.origins = {origins}"), Ok(vec![entry(Scope::default(), "x")]));
    let secret = find(&with("['HTTPS://B.test:443/login', 'https://c.test']"), &Scope::default()).unwrap();
    assert_eq!(secret.binding.origins, ["https://b.test"]);
    assert_eq!(format!("{secret:?}"), "[secret from store]");
    assert!(find(&with("['https://c.test']"), &Scope::default()).unwrap_err().contains("other origins"));
}
