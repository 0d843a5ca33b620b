//! A compiled journey.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use surefoot_protocol::{Scope, Target};

use crate::{Evaluation, Goal, Mail, Program, Settings, Start};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Journey {
    pub title: String,
    pub path: PathBuf,
    pub settings: Settings,
    /// The prose around the steps.
    pub context: String,
    /// In file order.
    pub steps: Vec<Step>,
}

impl Journey {
    pub fn section(&self, section: Section) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| step.section == section)
    }

    /// What the paths in its steps are relative to.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The files that its own steps include, upload, run or compare with, and that of its rows.
    pub fn files_used(&self) -> impl Iterator<Item = PathBuf> {
        let locked = self.goals().flat_map(|(_, goal)| &goal.locked);
        let names = self.steps.iter().chain(locked).flat_map(|step| match step.intent.core() {
            // A journey that is only run up to one of its checkpoints is more than a part of this one.
            Intent::Do { start: Some(Start { checkpoint: Some(_), .. }), .. } => &[],
            other => other.files(),
        });
        names.chain(&self.settings.rows_file).map(|name| self.folder().join(name))
    }

    /// The steps that run one after another: those above the first heading, then `Setup`, then the other checkpoints.
    pub fn sequence(&self) -> Vec<&Step> {
        let (opening, rest): (Vec<_>, Vec<_>) = self.section(Section::Main).partition(|step| step.checkpoint.is_none());
        opening.into_iter().chain(self.section(Section::Setup)).chain(rest).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Step {
    /// From 1, in file order.
    pub number: u32,
    pub line: usize,
    /// As written, on one line.
    pub text: String,
    pub section: Section,
    pub checkpoint: Option<String>,
    pub intent: Intent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Setup,
    Main,
    Teardown,
    Always,
    Recovery,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Act(Action),
    Expect(Expectation),
    Remember {
        target: Target,
        part: Part,
        name: String,
    },
    If {
        condition: Expectation,
        then: Box<Intent>,
    },
    /// Only warns when it does not hold.
    Ideally(Box<Intent>),
    Goal(Goal),
    /// `journey` is filled in when the file is compiled.
    Do {
        file: String,
        journey: Option<Box<Journey>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        start: Option<Start>,
        /// Each parameter's name and value.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        with: Vec<(String, String)>,
    },
    Api(crate::api::Api),
    /// The first person's name is empty.
    As {
        person: String,
        then: Box<Intent>,
    },
    /// For the rest of the journey that says so.
    ContinueAs(String),
    Evaluate(Evaluation),
    Run(Program),
    Mail(Mail),
}

impl Intent {
    /// What is left under any `If`, `Ideally` and `As`.
    pub fn core(&self) -> &Intent {
        match self {
            Intent::If { then: inner, .. } | Intent::Ideally(inner) | Intent::As { then: inner, .. } => inner.core(),
            other => other,
        }
    }

    pub(crate) fn core_mut(&mut self) -> &mut Intent {
        match self {
            Intent::If { then: inner, .. } | Intent::Ideally(inner) | Intent::As { then: inner, .. } => {
                inner.core_mut()
            }
            other => other,
        }
    }

    pub fn names_a_person(&self) -> bool {
        match self {
            Intent::If { then: inner, .. } | Intent::Ideally(inner) => inner.names_a_person(),
            Intent::Do { journey: Some(journey), .. } => journey.steps.iter().any(|step| step.intent.names_a_person()),
            other => matches!(other, Intent::As { .. } | Intent::ContinueAs(_)),
        }
    }

    pub(crate) fn files_a_ticket(&self) -> bool {
        matches!(self.core(), Intent::Api(crate::api::Api::FileTicket { .. }))
    }

    /// The variable that it gives a value.
    pub fn remembered(&self) -> Option<&str> {
        match self.core() {
            Intent::Remember { name, .. } | Intent::Api(crate::api::Api::Remember { name, .. }) => Some(name),
            Intent::Evaluate(Evaluation { name, .. }) | Intent::Run(Program { name, .. }) => name.as_deref(),
            Intent::Mail(mail) => mail.remembered(),
            _ => None,
        }
    }

    /// The files that it names, as they are written.
    pub fn files(&self) -> &[String] {
        match self.core() {
            Intent::Do { file, .. } | Intent::Run(Program { file, .. }) => std::slice::from_ref(file),
            Intent::Act(Action::Upload { files, .. }) => files,
            Intent::Expect(Expectation::Visual(visual)) => visual.files(),
            _ => &[],
        }
    }

    /// The journey that this step runs, if it is a `Do`.
    pub fn included(&self) -> Option<&Journey> {
        match self.core() {
            Intent::Do { journey, .. } => journey.as_deref(),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Text,
    Value,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    GoTo(String),
    Back,
    Forward,
    Reload,
    Click(Target),
    DoubleClick(Target),
    RightClick(Target),
    Hover(Target),
    Fill {
        target: Target,
        text: String,
    },
    Type {
        target: Target,
        text: String,
    },
    Select {
        target: Target,
        options: Vec<String>,
    },
    SetChecked {
        target: Target,
        checked: bool,
    },
    /// The paths are relative to the journey.
    Upload {
        target: Target,
        files: Vec<String>,
    },
    Press(String),
    /// `at` is measured from the top left corner of `to`.
    Drag {
        from: Target,
        to: Target,
        at: Option<(f32, f32)>,
    },
    ScrollTo(Target),
    LeaveField,
    AnswerDialog {
        accept: bool,
        text: Option<String>,
    },
    SwitchToNewTab,
    SwitchToFirstTab,
    /// From 1, among those that are open.
    SwitchToTab(usize),
    CloseTab,
    Wait(Duration),
    Network(NetworkControl),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NetworkControl {
    Stub { requests: Requests, status: u16, body: String },
    Fail(Requests),
    Delay { requests: Requests, by: Duration },
    Restore(Requests),
    RestoreAll,
    Offline(bool),
}

/// Those whose address contains `url`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Requests {
    pub method: Option<String>,
    pub url: String,
}

/// Numbers are kept as text, because they may be variables.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Expectation {
    See(Target),
    NotSee(Target),
    BrieflySee(Target),
    NeverSee(Target),
    Disappear(Target),
    Has {
        target: Target,
        part: Part,
        expected: String,
    },
    InRange {
        target: Target,
        least: Option<String>,
        most: Option<String>,
    },
    State {
        target: Target,
        state: State,
        wanted: bool,
    },
    UrlContains(String),
    UrlLacks(String),
    /// Relative to the base URL.
    UrlIs(String),
    TitleContains(String),
    TitleIs(String),
    Rows {
        count: String,
        scopes: Vec<Scope>,
    },
    Download {
        name: String,
        containing: Option<String>,
    },
    Request {
        method: String,
        url: String,
        status: Option<String>,
    },
    Visual(crate::Visual),
    Accessible {
        scopes: Vec<Scope>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Disabled,
    Checked,
    Focused,
    Invalid,
    Selected,
    Expanded,
}

impl State {
    /// Each state's word, and the word for its opposite.
    pub(crate) const WORDS: [(State, &str, &str); 6] = [
        (State::Disabled, "disabled", "enabled"),
        (State::Checked, "checked", "unchecked"),
        (State::Focused, "focused", "unfocused"),
        (State::Invalid, "invalid", "valid"),
        (State::Selected, "selected", "unselected"),
        (State::Expanded, "expanded", "collapsed"),
    ];

    /// The word for having this state, or for lacking it.
    pub fn word(self, present: bool) -> &'static str {
        let (_, yes, no) = Self::WORDS[self as usize];
        if present { yes } else { no }
    }
}
