//! `query()` on the real CLI and a scripted model. It needs the npm package to be built, as `npm test` does.
#![cfg(unix)]

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use claude_agent::types::hook_event::HookEvent;
use claude_agent::types::messages::{SDKMessage, SDKResultMessage};
use claude_agent::types::permissions::PermissionResult;
use claude_agent::{Callbacks, Cause, Options, Prompt, query};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tempfile::TempDir;

struct Scene {
    model: Child,
    output: Lines<BufReader<ChildStdout>>,
    cli: String,
    env: HashMap<String, String>,
    project: TempDir,
}

impl Scene {
    fn new(script: Value) -> Self {
        let mut model = Command::new("node")
            .args(["tests/model.js", &script.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(model.stdout.take().unwrap()).lines();
        let mut found: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        let (cli, env) =
            (found["cli"].as_str().unwrap().into(), serde_json::from_value(found["env"].take()).unwrap());
        Self { model, output, cli, env, project: TempDir::new().unwrap() }
    }

    fn options(&self) -> Options {
        Options {
            path_to_claude_code_executable: Some(self.cli.clone()),
            cwd: Some(self.project.path().display().to_string()),
            env: Some(self.env.clone().into_iter().collect()),
            ..Default::default()
        }
    }

    fn write(&self, name: &str, content: &str) {
        let path = self.project.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn has(&self, name: &str) -> bool {
        self.project.path().join(name).exists()
    }

    fn sent_to_model(&mut self) -> String {
        self.model.stdin.take();
        self.output.next().unwrap().unwrap()
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        self.model.stdin.take();
        self.output.by_ref().for_each(drop);
        self.model.wait().unwrap();
    }
}

fn bash(command: &str) -> Value {
    json!({ "tool": "Bash", "input": { "command": command } })
}

async fn eventually(condition: impl Fn() -> bool) {
    for _ in 0..600 {
        if condition() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("it never happened");
}

#[test]
fn the_example_runs_the_projects_hooks_beside_its_own() {
    let mut scene = Scene::new(json!([bash("rm -rf build"), bash("rm build/old"), "Tidied"]));
    let hook = json!({ "hooks": { "PreToolUse": [{ "hooks": [{ "type": "command", "command": "touch hooked" }] }] } });
    scene.write(".claude/settings.json", &hook.to_string());
    scene.write("CLAUDE.md", "Mind the gap");
    scene.write("build/old", "");
    // `cargo test` builds the examples beside the tests.
    let example = std::env::current_exe().unwrap().parent().unwrap().join("../examples/project_hooks");
    let output =
        Command::new(example).arg(&scene.cli).arg(scene.project.path()).env_clear().envs(&scene.env).output();
    assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), "Tidied\n");
    assert!(scene.has("hooked") && scene.has("build") && !scene.has("build/old"));
    let sent = scene.sent_to_model();
    assert!(sent.contains("Mind the gap") && sent.contains("Delete files one by one"));
}

#[tokio::test]
async fn closures_decide_and_one_that_panics_blocks() {
    let scene =
        Scene::new(json!([bash("touch allowed"), bash("touch denied"), bash("touch panics"), "Done"]));
    let callbacks = Callbacks::default()
        .can_use_tool(async |call| match call.input["command"] == "touch denied" {
            true => PermissionResult::deny("No"),
            false => PermissionResult::allow(),
        })
        .hook(HookEvent::PreToolUse, None, async |input| {
            assert!(!format!("{input:?}").contains("panics"));
            Default::default()
        });
    let prompt = Prompt::stream(stream::iter(["Go".into()]));
    let messages: Vec<_> = query(prompt, scene.options(), callbacks).unwrap().try_collect().await.unwrap();
    assert!(
        matches!(messages.last(), Some(SDKMessage::Result(SDKResultMessage::Success(it))) if it.result == "Done")
    );
    assert_eq!(["allowed", "denied", "panics"].map(|name| scene.has(name)), [true, false, false]);
}

#[tokio::test]
async fn an_interrupt_ends_the_turn() {
    let scene = Scene::new(json!([bash("touch began; sleep 60")]));
    let options = Options { allowed_tools: Some(vec!["Bash".into()]), ..scene.options() };
    let agent = query("Go", options, Callbacks::default()).unwrap();
    eventually(|| scene.has("began")).await;
    agent.interrupt().await.unwrap();
    let failure = agent.collect::<Vec<_>>().await.pop().unwrap().unwrap_err();
    assert!(failure.cause == Cause::ErrorResult && failure.message.contains("interrupted"), "{failure}");
}

#[tokio::test]
async fn dropping_the_query_ends_its_commands() {
    let scene = Scene::new(json!([bash("echo $$ > new; mv new pid; sleep 60")]));
    let options = Options { allowed_tools: Some(vec!["Bash".into()]), ..scene.options() };
    let agent = query("Go", options, Callbacks::default()).unwrap();
    eventually(|| scene.has("pid")).await;
    let pid = fs::read_to_string(scene.project.path().join("pid")).unwrap();
    let state = || Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    let is_running = || !matches!(state().trim_ascii().first(), None | Some(b'Z'));
    assert!(is_running());
    drop(agent);
    eventually(|| !is_running()).await;
}

#[tokio::test]
async fn a_guard_that_is_not_in_force_is_an_error() {
    let mut scene = Scene::new(json!(["Done"]));
    let misspelt = Options { disallowed_tools: Some(vec!["bash".into()]), ..scene.options() };
    assert_eq!(query("Go", misspelt, Callbacks::default()).err().unwrap().cause, Cause::InvalidOptions);

    scene.write(".claude/settings.json", r#"{"permissions":{"deny":["Bash"],}}"#);
    let outcome = query("Go", scene.options(), Callbacks::default()).unwrap().try_collect::<Vec<_>>().await;
    assert_eq!(outcome.unwrap_err().cause, Cause::GuardNotInForce);
    assert_eq!(scene.sent_to_model(), "[]");
}
