//! Compiles a page's scripts. The code of a large one comes from the runner, which has a clean process compile it once
//! for all runs. It does so even the first time, so that a page's heap is the same whatever the cache holds.

use std::io::Write;
use std::os::unix::net::UnixStream;

use surefoot_protocol::process::Script;
use surefoot_protocol::{FromPage, wire};
use surefoot_script::{Bytecode, Texts, Value};

use crate::channel::read_frame;
use crate::{Api, Cx, Result, sources};

/// A shorter script takes less time to compile than to ask for. `scripting/sources.js` has the same figure.
const LARGE: usize = 4 << 10;

#[derive(Default)]
struct Compiling {
    elsewhere: bool,
    /// Modules that are compiled and not yet linked, which script refers to by index.
    modules: Vec<Option<Bytecode>>,
}

impl Cx {
    /// From now on, large scripts go to the runner as [`FromPage::Compile`].
    pub fn compile_elsewhere(&self) {
        self.state::<Compiling>().elsewhere = true;
    }

    pub(crate) fn run_script(&self, text: String, name: String) -> Result<Value> {
        Ok(match self.ask_for_code(Script { is_module: false, name, text }) {
            Ok((bytecode, _)) => self.realm.run(&bytecode)?,
            Err(script) => self.realm.evaluate(&script.text, &script.name)?,
        })
    }

    /// The module's number, and what it imports.
    fn compile_module(&self, text: String, name: String) -> Result<(usize, Vec<String>)> {
        let asked = self.ask_for_code(Script { is_module: true, name, text });
        let (bytecode, imports) =
            asked.or_else(|script| Bytecode::of_module(&script.text, &script.name, Texts::Copied))?;
        let modules = &mut self.state::<Compiling>().modules;
        modules.push(Some(bytecode));
        Ok((modules.len() - 1, imports))
    }

    pub(crate) fn take_module(&self, number: u32) -> Option<Bytecode> {
        self.state::<Compiling>().modules.get_mut(number as usize)?.take()
    }

    /// Gives the script back if it is to be compiled here, as one with a mistake is, for the sake of its exception.
    fn ask_for_code(&self, script: Script) -> std::result::Result<(Bytecode, Vec<String>), Script> {
        if script.text.len() < LARGE {
            return Err(script);
        }
        let text = self.keep_source(&script);
        if !self.state::<Compiling>().elsewhere {
            return Err(script);
        }
        let (is_module, name) = (script.is_module, script.name.clone());
        self.send(FromPage::Compile(script));
        let [imports, bytecode] = [(); 2].map(|()| self.engine.channel.receive_frame().unwrap_or_default());
        match wire::decode(&imports) {
            // SAFETY: the runner passes on only what `serve_compiler` wrote in a fork of this build's zygote.
            Ok(imports) if !bytecode.is_empty() => Ok((unsafe { Bytecode::from_bytes(bytecode) }, imports)),
            _ => Err(Script { is_module, name, text: text.to_string() }),
        }
    }
}

/// Does the job of [`Role::Compiler`](surefoot_protocol::process::Role::Compiler), on a thread whose engine has started.
pub fn serve_compiler(mut channel: UnixStream) {
    let Some(script) = read_frame(&mut channel).and_then(|body| wire::decode::<Script>(&body).ok()) else { return };
    let texts = Texts::Noted { script: sources::number_of(&script.text) };
    let compiled = match script.is_module {
        true => Bytecode::of_module(&script.text, &script.name, texts),
        false => Bytecode::of_script(&script.text, &script.name, texts).map(|bytecode| (bytecode, Vec::new())),
    };
    let (bytecode, imports) = compiled.map(|(bytecode, imports)| (bytecode.into_bytes(), imports)).unwrap_or_default();
    if let (Ok(imports), Ok(header)) = (wire::encode(&imports), wire::header(bytecode.len())) {
        // If the runner has gone, nobody needs the code.
        let _ = [&imports[..], &header, &bytecode].into_iter().try_for_each(|part| channel.write_all(part));
    }
}

pub(crate) fn register(api: &mut Api) {
    api.function("compileModule", |cx: &Cx, text: String, name: String| cx.compile_module(text, name))
        .function("importModule", |cx: &Cx, name: String| -> Result<Value> { Ok(cx.realm.import("", &name)?) });
}
