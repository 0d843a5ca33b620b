//! The engine's own JavaScript. Each file is compiled once a process and instantiated once a realm, on first use.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use surefoot_script::{Bytecode, Texts, Value};

use crate::manifest::Manifest;
use crate::{Cx, Error, Result};

pub(crate) struct Builtins {
    files: BTreeMap<String, (String, OnceCell<Bytecode>)>,
    pub manifest: Manifest,
}

impl Builtins {
    pub fn new(sources: Vec<(String, String)>) -> Builtins {
        let files: BTreeMap<_, _> =
            sources.into_iter().map(|(path, source)| (path, (source, OnceCell::new()))).collect();
        let mut manifest = Manifest::default();
        for (path, (source, _)) in &files {
            manifest.scan(path, source);
        }
        Builtins { files, manifest }
    }

    fn bytecode(&self, path: &str) -> Result<&Bytecode> {
        let (source, compiled) =
            self.files.get(path).ok_or_else(|| Error::type_error(format!("no built-in file {path}")))?;
        if let Some(bytecode) = compiled.get() {
            return Ok(bytecode);
        }
        // `Promise` is a parameter because pages replace the global one. The block lets a file shadow any parameter.
        let wrapped =
            format!("(function (require, module, native, realm, agent, Promise) {{ 'use strict'; {{ {source}\n}} }})");
        let bytecode = Bytecode::of_script(&wrapped, &format!("engine:{path}"), Texts::Hidden)?;
        Ok(compiled.get_or_init(|| bytecode))
    }

    /// The function that is the body of a file, in this realm.
    pub fn instantiate(&self, cx: &Cx, path: &str) -> Result<Value> {
        Ok(cx.realm.run(self.bytecode(path)?)?)
    }
}

impl Cx {
    /// Compiles every built-in file now, so that no forked page has to.
    pub fn compile_builtins(&self) -> Result<()> {
        let builtins = &self.engine.builtins;
        builtins.files.keys().try_for_each(|path| builtins.bytecode(path).map(drop))
    }

    /// Calls a function that a built-in file exports, in this realm.
    pub fn call_module(&self, path: &str, name: &str, arguments: &[Value]) -> Result<Value> {
        let require = self.realm.get(&self.realm.data(), c"require")?;
        let exports = self.realm.call(&require, &Value::UNDEFINED, &[self.string(path)])?;
        let function = self.realm.get_keyed(&exports, self.string(name))?;
        Ok(self.realm.call(&function, &exports, arguments)?)
    }
}
