//! `surefoot secret`.

use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;
use surefoot_policy::vault::{Binding, Entry, MAX_VALUE_BYTES, Scope, Store, Totp};
use surefoot_runner::replay::Key;

use crate::arguments::{Selection, web_address};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::output;

#[derive(Args)]
pub struct Secret {
    #[command(subcommand)]
    action: Action,
    /// The configuration, beside which the vault is [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Action {
    /// Store a secret, whose value is read from standard input
    #[command(visible_alias = "add")]
    Set(Set),
    /// List the stored secrets, without their values
    #[command(visible_alias = "ls")]
    List {
        /// Print one line of JSON for each
        #[arg(long)]
        json: bool,
    },
    /// Remove a stored secret
    #[command(visible_alias = "rm")]
    Remove(Named),
}

#[derive(Args)]
struct Named {
    /// What journeys call it: `password` for {{secret.password}}
    name: String,
    /// Only for runs in this environment of surefoot.toml
    #[arg(long, value_name = "NAME")]
    env: Option<String>,
    /// Only for runs whose contract has this run id
    #[arg(long, value_name = "ID")]
    run: Option<String>,
}

#[derive(Args)]
struct Set {
    #[command(flatten)]
    named: Named,
    /// An origin that may receive it; no other can
    #[arg(long = "origin", value_name = "ORIGIN", value_parser = origin)]
    origins: Vec<String>,
    /// The name of an ordinary field into which a model may put it
    #[arg(long = "field", value_name = "NAME")]
    fields: Vec<String>,
    /// It is the seed of one-time codes, for {{totp.NAME}}
    #[arg(long)]
    totp: bool,
    /// Caught here, because the parser's own complaint would print the value.
    #[arg(hide = true)]
    stray: Vec<String>,
}

fn origin(text: &str) -> std::result::Result<String, String> {
    Binding::origin(web_address(text)?.as_str())
}

impl Named {
    fn name(&self) -> Result<&str> {
        let name = self.name.strip_prefix("secret.").unwrap_or(&self.name);
        let fits = name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) && (1..=100).contains(&name.len());
        let problem =
            "a secret's name is up to 100 letters, digits, `_`, `-` and `.`; its value goes on standard input";
        if fits { Ok(name) } else { Err(Error::Usage(problem.into())) }
    }

    fn scope(&self) -> Scope {
        Scope { run: self.run.clone(), environment: self.env.clone() }
    }
}

pub fn secret(arguments: &Secret) -> Result<u8> {
    let config = Config::find(&Selection { paths: Vec::new(), tags: Vec::new(), config: arguments.config.clone() })?;
    let store = config.vault.store(config.folder());
    match &arguments.action {
        Action::Set(set) => self::set(set, &store, &config)?,
        Action::List { json } => list(&store, *json)?,
        Action::Remove(named) => {
            let (name, scope) = (named.name()?, named.scope());
            if !store.path().exists() || !store.remove(&Key::find(false).map_err(Error::Usage)?, name, &scope)? {
                return Err(Error::Usage(format!("{} has no secret {name} for {scope}", store.path().display())));
            }
            output::note(&format!("Removed {name} for {scope}."));
        }
    }
    Ok(0)
}

fn set(set: &Set, store: &Store, config: &Config) -> Result<()> {
    if !set.stray.is_empty() {
        let problem = "a value is read from standard input, since arguments show in the process list and the history";
        return Err(Error::Usage(problem.into()));
    }
    let (name, scope) = (set.named.name()?, set.named.scope());
    if let Some(environment) = &scope.environment {
        config.check_environment(environment)?;
    }
    // A new key could never open a vault that exists.
    let key = Key::find(!store.path().exists()).map_err(Error::Usage)?;
    let value = read_value(name)?;
    let binding = Binding { origins: set.origins.clone(), fields: set.fields.clone(), totp: set.totp };
    if set.totp {
        Totp::parse(&value).map_err(|problem| Error::Usage(format!("that is no seed of one-time codes: {problem}")))?;
    }
    let replaced = store.set(&key, Entry { name: name.into(), scope: scope.clone(), binding, value })?;
    let verb = if replaced { "Replaced" } else { "Stored" };
    output::note(&format!("{verb} {name} for {scope} in {}.", store.path().display()));
    Ok(())
}

fn list(store: &Store, as_json: bool) -> Result<()> {
    let entries = crate::secrets::entries(store)?;
    let width = |of: fn(&Entry) -> String| entries.iter().map(|entry| of(entry).chars().count()).max().unwrap_or(0);
    let (names, scopes) = (width(|entry| entry.name.clone()), width(|entry| entry.scope.to_string()));
    for Entry { name, scope, binding: Binding { origins, fields, totp }, .. } in &entries {
        output::print(&if as_json {
            let Scope { run, environment } = scope;
            json!({ "name": name, "environment": environment, "run": run, "origins": origins, "fields": fields, "totp": totp })
                .to_string()
        } else {
            let origins = if origins.is_empty() { "unbound".into() } else { origins.join(" ") };
            format!("{name:names$}  {scope:scopes$}  {origins}{}", if *totp { "  (one-time codes)" } else { "" })
        });
    }
    if entries.is_empty() && !as_json {
        output::note(&format!("{} holds no secrets; `surefoot secret set NAME` adds one.", store.path().display()));
    }
    Ok(())
}

/// All of a pipe or a file but its byte order mark and its last line end; or one line from a terminal, unseen.
fn read_value(name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let read = if io::stdin().is_terminal() {
        let _ = write!(io::stderr(), "Value of {name}: ");
        read_unseen().map(|line| bytes = line.into_bytes())
    } else {
        // UTF-16 takes twice the bytes.
        io::stdin().take(2 * MAX_VALUE_BYTES as u64 + 8).read_to_end(&mut bytes).map(drop)
    };
    read.map_err(|error| Error::Usage(format!("cannot read the value: {error}")))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let value = text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(&text);
    let problem = match value {
        _ if value.len() > MAX_VALUE_BYTES => format!("a secret holds at most {} KiB", MAX_VALUE_BYTES >> 10),
        _ if malformed || value.contains('\0') => "the value is not text in UTF-8 or UTF-16".into(),
        _ if value.trim().is_empty() => "standard input held no value".into(),
        _ => return Ok(value.into()),
    };
    Err(Error::Usage(problem))
}

fn read_unseen() -> io::Result<String> {
    // SAFETY: `termios` is plain data, for which zeroes are valid, and each call gets a pointer to one.
    let usual = unsafe {
        let mut usual: libc::termios = std::mem::zeroed();
        if libc::tcgetattr(libc::STDIN_FILENO, &mut usual) != 0 {
            return Err(io::Error::last_os_error());
        }
        // Ctrl-C ends the line instead of the process, which would leave the terminal without echo.
        let mut quiet = libc::termios { c_lflag: usual.c_lflag & !(libc::ECHO | libc::ISIG), ..usual };
        quiet.c_cc[libc::VEOL] = usual.c_cc[libc::VINTR];
        if libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &quiet) != 0 {
            return Err(io::Error::last_os_error());
        }
        usual
    };
    let mut line = vec![0; MAX_VALUE_BYTES];
    let read = io::stdin().read(&mut line);
    // SAFETY: as above.
    unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &usual) };
    output::note("");
    line.truncate(read?);
    if line.last() == Some(&usual.c_cc[libc::VINTR]) {
        return Err(io::Error::other("it was interrupted"));
    }
    String::from_utf8(line).map_err(io::Error::other)
}
