//! What a journey uses besides its app: scripts on this machine, and Mailpit.

use surefoot_journey::{Intent, Journey};
use surefoot_runner::{RunOptions, Scripts};

use crate::arguments::web_address;
use crate::config::{Config, FILE_NAME};
use crate::error::{Error, Result};
use crate::run::Plan;

pub const MAILPIT_VARIABLE: &str = "SUREFOOT_MAILPIT_URL";

/// Only for journeys that the user of this machine has named. It is an error if one needs what it cannot have.
pub fn open_to(plan: &mut Plan, config: &Config) -> Result<()> {
    plan.options.scripts = Scripts::new(plan.environment.scripts.iter().map(|place| config.folder().join(place)));
    if let Some(given) = std::env::var(MAILPIT_VARIABLE).ok().filter(|given| !given.is_empty()) {
        let url = web_address(&given).map_err(|problem| Error::Usage(format!("{MAILPIT_VARIABLE}: {problem}")))?;
        plan.options.mailpit = Some(url);
    }
    check(&plan.journey, &plan.options)
}

fn check(journey: &Journey, options: &RunOptions) -> Result<()> {
    for step in &journey.steps {
        let problem = match step.intent.core() {
            Intent::Run(program) if options.scripts.admit(&journey.folder().join(&program.file)).is_none() => {
                let name = &program.file;
                format!("{name} may not be run; list it, or its folder, as `scripts` of the environment in {FILE_NAME}")
            }
            Intent::Mail(_) if options.mailpit.is_none() => {
                format!(
                    "say where Mailpit is, with {MAILPIT_VARIABLE} or as `mailpit` of the environment in {FILE_NAME}"
                )
            }
            other => {
                other.included().map_or(Ok(()), |included| check(included, options))?;
                continue;
            }
        };
        return Err(Error::Usage(format!("{}:{}: {problem}", journey.path.display(), step.line)));
    }
    Ok(())
}
