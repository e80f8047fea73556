//! Generates the package's declaration files. `npm run types` writes them; `cargo test` fails if they are stale.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use ts_rs::{Config, TS, TypeVisitor};

use super::exit_reason::ExitReason;
use super::hook_event::HookEvent;
use super::permission_mode::PermissionMode;
use super::tool_names::{BUILTIN_TOOL_NAMES, LEGACY_TOOL_NAMES};

/// The npm package's folder.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const BANNER: &str = "// Generated from crates/types by `npm run types`. Do not edit.\n\n";

type ExportList = fn(&mut Declarations);

#[rustfmt::skip]
const INDEX: &[ExportList] = &[
    super::options::exports,
    super::messages::exports,
    super::permission_mode::exports,
    super::permissions::exports,
    super::hook_event::exports,
    super::exit_reason::exports,
    super::hooks::exports,
    super::dialogs::exports,
    super::capabilities::exports,
    super::mcp_status::exports,
    super::usage::exports,
    super::settings::exports,
    super::resolved_settings::exports,
    super::sandbox::exports,
    super::control::exports,
    super::sessions::exports,
    super::store::exports,
];

#[rustfmt::skip]
const SDK_TOOLS: &[ExportList] = &[
    super::tools::exports,
];

#[test]
fn index_is_up_to_date() {
    check("index.d.ts", &(Declarations::of(INDEX).render() + "export * from './dist/index.js';\n"));
}

#[test]
fn sdk_tools_is_up_to_date() {
    // Without an export statement, a declaration file exports its private types too.
    check("sdk-tools.d.ts", &(Declarations::of(SDK_TOOLS).render() + "export {};\n"));
}

#[test]
fn name_lists_are_up_to_date() {
    let aliases = indexmap::IndexMap::<_, _>::from_iter(LEGACY_TOOL_NAMES.iter().copied());
    let source = format!(
        "{BANNER}
        /** The name of every hook event. */
        export const HOOK_EVENTS = {:?} as const;

        /** Every `reason` that a `SessionEnd` hook can be given. */
        export const EXIT_REASONS = {:?} as const;

        /** The name of every built-in tool, including those that a given platform or session lacks. */
        export const BUILTIN_TOOL_NAMES = {BUILTIN_TOOL_NAMES:?} as const;

        /** The current name for each old tool name that rules and matchers still understand. */
        export const LEGACY_TOOL_NAME_ALIASES: Readonly<Record<string, string>> = {aliases:?};

        /** @internal */
        export const PERMISSION_MODES: readonly string[] = {:?};",
        HookEvent::NAMES,
        ExitReason::NAMES,
        PermissionMode::NAMES,
    );
    check("js/generated/names.ts", &source);
}

/// The types of one declaration file: those that are listed, and all that they use.
pub(crate) struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    exported: HashSet<TypeId>,
    declared: Vec<Declaration>,
    imports: BTreeMap<String, BTreeSet<String>>,
}

struct Declaration {
    id: TypeId,
    rust_name: &'static str,
    name: String,
    docs: String,
    text: String,
}

impl Declarations {
    fn of(lists: &[ExportList]) -> Self {
        let mut declarations = Self {
            config: Config::new().with_large_int("number"),
            visited: HashSet::new(),
            exported: HashSet::new(),
            declared: Vec::new(),
            imports: BTreeMap::new(),
        };
        for list in lists {
            list(&mut declarations);
        }
        declarations
    }

    pub(crate) fn export<T: TS + 'static>(&mut self) {
        self.exported.insert(TypeId::of::<T>());
        self.visit::<T>();
    }

    /// Kept apart from `visit`, which is compiled once for every type.
    fn record(&mut self, id: TypeId, description: Description) {
        let Some(path) = description.path else { return };
        let name = (description.ident)(&self.config);
        // ts-rs gives each derived type a `.ts` file. An imported one has its module there instead.
        if path.extension().is_some_and(|extension| extension == "ts") {
            let text = (description.decl)(&self.config);
            // A generic type comes by once for each set of arguments.
            if self.declared.iter().any(|other| other.text == text) {
                return;
            }
            let docs = description.docs.unwrap_or_default();
            self.declared.push(Declaration { id, rust_name: description.rust_name, name, docs, text });
        } else {
            self.imports.entry(path.display().to_string()).or_default().insert(name);
        }
    }

    fn render(&self) -> String {
        let mut source = String::from(BANNER);
        for (module, names) in &self.imports {
            let names = Vec::from_iter(names.iter().map(String::as_str)).join(", ");
            source += &format!("import type {{ {names} }} from '{module}';\n");
        }
        // ts-rs visits dependencies in an order that changes from build to build.
        let mut declared = Vec::from_iter(&self.declared);
        declared.sort_by_key(|declaration| &declaration.name);
        let mut owners = HashMap::new();
        for Declaration { id, rust_name, name, docs, text } in declared {
            if let Some(other) = owners.insert(name, rust_name) {
                panic!("{other} and {rust_name} are both declared as {name}: rename or inline one");
            }
            let keyword = if self.exported.contains(id) { "export " } else { "" };
            source += &format!("\n{docs}{keyword}{text}\n");
        }
        source + "\n"
    }
}

struct Description {
    rust_name: &'static str,
    path: Option<std::path::PathBuf>,
    docs: Option<String>,
    ident: fn(&Config) -> String,
    decl: fn(&Config) -> String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let id = TypeId::of::<T>();
        if self.visited.insert(id) {
            let rust_name = std::any::type_name::<T>();
            let (path, docs) = (T::output_path(), T::docs());
            self.record(id, Description { rust_name, path, docs, ident: T::ident, decl: T::decl });
            T::visit_dependencies(self);
        }
    }
}

fn check(path: &str, source: &str) {
    let expected = format(source);
    let path = &format!("{ROOT}/{path}");
    if std::env::var_os("UPDATE_DECLARATIONS").is_some() {
        fs::write(path, &expected).unwrap();
    }
    let actual = fs::read_to_string(path).unwrap();
    assert!(actual.lines().eq(expected.lines()), "{path} differs from crates/types: run `npm run types`");
}

fn format(source: &str) -> String {
    let mut formatter = Command::new("node")
        .current_dir(ROOT)
        .args(["node_modules/oxfmt/bin/oxfmt", "--stdin-filepath=declarations.ts"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the formatter needs Node");
    // It prints nothing until its input ends, so this cannot deadlock.
    let written = formatter.stdin.take().unwrap().write_all(source.as_bytes());
    let output = formatter.wait_with_output().unwrap();
    assert!(written.is_ok() && output.status.success(), "oxfmt failed: has `npm install` been run?");
    String::from_utf8(output.stdout).unwrap()
}
