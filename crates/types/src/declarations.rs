//! Generates the package's declaration files. `npm run types` writes them; `cargo test` fails if they are stale.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use ts_rs::{Config, TS, TypeVisitor};

use super::exit_reason::ExitReason;
use super::hook_event::HookEvent;
use super::permission_mode::PermissionMode;
use super::tool_names::{BUILTIN_TOOL_NAMES, LEGACY_TOOL_NAMES};

/// The npm package's folder.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const BANNER: &str = "// Generated from crates/types by `npm run types`. Do not edit.\n\n";

/// A type that the package exports.
pub(crate) struct Export {
    module: &'static str,
    add: fn(&mut Declarations),
}
inventory::collect!(Export);

impl Export {
    pub const fn of<T: TS + 'static>(module: &'static str) -> Self {
        Self { module, add: Declarations::export::<T> }
    }

    fn is_of_tool(&self) -> bool {
        self.module.starts_with("claude_agent_types::tools")
    }
}

#[test]
fn index_is_up_to_date() {
    check(
        "index.d.ts",
        &(Declarations::of(|it| !it.is_of_tool()).render() + "export * from './dist/index.js';\n"),
    );
}

#[test]
fn sdk_tools_is_up_to_date() {
    let tools = Declarations::of(Export::is_of_tool);
    let union =
        |suffix| Vec::from_iter(tools.exported.iter().filter(|it| it.ends_with(suffix)).cloned()).join(" | ");
    let (inputs, outputs) = (union("Input"), union("Output"));
    // Without `export {}`, a declaration file exports its private types too.
    let source = format!(
        "{}
        /** The input of any built-in tool. Like the official declaration, it admits the outputs too. */
        export type ToolInputSchemas = {inputs} | ToolOutputSchemas;

        /** The output of any built-in tool. */
        export type ToolOutputSchemas = {outputs};

        export {{}};",
        tools.render(),
    );
    check("sdk-tools.d.ts", &source);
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

/// The types of one declaration file: those that it exports, and all that they use.
#[derive(Default)]
struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    exported: BTreeSet<String>,
    /// The docs and the text of each, by name. ts-rs visits types in an order that changes from build to build.
    declared: BTreeMap<String, (String, String)>,
    imports: BTreeMap<String, BTreeSet<String>>,
}

type Printer = fn(&Config) -> String;

impl Declarations {
    fn of(is_wanted: fn(&Export) -> bool) -> Self {
        let mut all = Self { config: Config::new().with_large_int("number"), ..Self::default() };
        inventory::iter::<Export>().filter(|it| is_wanted(it)).for_each(|export| (export.add)(&mut all));
        all
    }

    fn render(self) -> String {
        let mut source = String::from(BANNER);
        for (module, names) in self.imports {
            source += &format!("import type {{ {} }} from '{module}';\n", Vec::from_iter(names).join(", "));
        }
        for (name, (docs, text)) in self.declared {
            let keyword = if self.exported.contains(&name) { "export " } else { "" };
            source += &format!("\n{docs}{keyword}{text}\n");
        }
        source + "\n"
    }

    fn export<T: TS + 'static>(&mut self) {
        self.exported.insert(T::ident(&self.config));
        self.visit::<T>();
    }

    /// Kept apart from `visit`, which is compiled once for every type.
    fn record(&mut self, path: Option<PathBuf>, docs: Option<String>, ident: Printer, decl: Printer) {
        let Some(path) = path else { return };
        let name = ident(&self.config);
        // ts-rs gives each derived type a `.ts` file. An imported one has its module there instead.
        if path.extension().is_some_and(|extension| extension == "ts") {
            let declaration = (docs.unwrap_or_default(), decl(&self.config));
            // A generic type comes by once for each set of arguments.
            let first = self.declared.entry(name.clone()).or_insert(declaration.clone());
            assert!(*first == declaration, "two types are declared as {name}: rename or inline one");
        } else {
            self.imports.entry(path.display().to_string()).or_default().insert(name);
        }
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.visited.insert(TypeId::of::<T>()) {
            self.record(T::output_path(), T::docs(), T::ident, T::decl);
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
