//! What needs no host of its own. The death of the host is tested from JavaScript.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};

use super::*;

fn command(program: &str, args: &[&str]) -> Command {
    Command {
        program: program.into(),
        args: args.iter().map(|&text| Argument::Text(text.into())).collect(),
        env: vec![("PATH".into(), "/usr/bin:/bin".into())],
        ..Command::default()
    }
}

async fn shell(script: &str) -> Child {
    spawn(command("sh", &["-c", script])).started().await.unwrap()
}

async fn output(command: Command) -> String {
    let mut child = spawn(command).started().await.unwrap();
    let mut text = String::new();
    child.stdout.read_to_string(&mut text).await.unwrap();
    assert_eq!(child.exit.await.code, Some(0));
    text
}

async fn first_line(stdout: &mut Output) -> String {
    BufReader::new(stdout).lines().next_line().await.unwrap().unwrap()
}

async fn failure(command: Command) -> SpawnError {
    let spawning = spawn(command);
    assert_eq!(spawning.pid_handle().wait(), None);
    spawning.started().await.err().unwrap()
}

fn is_running(pid: &str) -> bool {
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    !matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

/// Written by another process: a file that we had open while a test forked would be too busy to run.
fn script(folder: &Path, name: &str, escaped_content: &str, mode: u32) -> String {
    let path = folder.join(name).to_str().unwrap().to_owned();
    let write = ["-c", r#"printf "$1" > "$0""#, &path, escaped_content];
    assert!(std::process::Command::new("sh").args(write).status().unwrap().success());
    fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
    path
}

#[tokio::test]
async fn carries_stdio_and_reports_the_programs_own_pid_and_code() {
    let spawning = spawn(command("sh", &["-c", "cat; echo $$ >&2; exit 7"]));
    let pid = spawning.pid_handle().wait().unwrap();
    let Child { mut stdin, mut stdout, mut stderr, exit, tree: _tree } = spawning.started().await.unwrap();
    stdin.write_all(b"hello\n").await.unwrap();
    drop(stdin);
    assert_eq!(first_line(&mut stdout).await, "hello");
    assert_eq!(first_line(&mut stderr).await, pid.to_string());
    assert_eq!(exit.await, Exit { code: Some(7), signal: None });
}

#[tokio::test]
async fn a_dropped_tree_is_terminated_and_then_killed() {
    for (trap, signal) in [("", "SIGTERM"), ("trap '' TERM;", "SIGKILL")] {
        let mut child = shell(&format!("{trap} sleep 60 & echo $!; wait")).await;
        let sleeper = first_line(&mut child.stdout).await;
        assert!(is_running(&sleeper));
        drop(child.tree);
        assert_eq!(child.exit.await, Exit { code: None, signal: Some(signal.into()) });
        assert!(!is_running(&sleeper));
    }
}

#[tokio::test]
async fn what_is_left_behind_may_clean_up_and_other_trees_are_spared() {
    let mut bystander = shell("echo $$; exec cat").await;
    let mut child = shell("(trap 'echo tidied >&2; exit' TERM; echo ready; sleep 60 & wait) & wait").await;
    first_line(&mut child.stdout).await;
    child.tree.terminate();
    child.exit.await;
    assert_eq!(first_line(&mut child.stderr).await, "tidied");
    assert!(is_running(&first_line(&mut bystander.stdout).await));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn ends_a_daemon_with_no_parent_session_or_environment_of_ours() {
    let mut child = shell("(env -i setsid sh -c 'echo $$; exec sleep 60' &); exec cat").await;
    let daemon = first_line(&mut child.stdout).await;
    assert!(is_running(&daemon));
    child.tree.kill();
    child.exit.await;
    assert!(!is_running(&daemon));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn no_standard_signal_is_blocked_or_ignored() {
    let masks = output(command("grep", &["-E", "^Sig(Blk|Ign)", "/proc/self/status"])).await;
    let standard = |line: &str| u64::from_str_radix(&line[8..], 16).unwrap() & 0x7fff_ffff;
    assert_eq!(masks.lines().map(standard).collect::<Vec<_>>(), [0, 0]);
}

#[tokio::test]
async fn a_private_file_is_the_owners_and_lasts_as_long_as_the_program() {
    let mut command = command("sh", &["-c", r#"echo "$0"; exec cat"#]);
    command.args.push(Argument::PrivateFile("secret".into()));
    let mut child = spawn(command).started().await.unwrap();
    let path = first_line(&mut child.stdout).await;
    assert_eq!(fs::read_to_string(&path).unwrap(), "secret");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    drop(child.stdin);
    child.exit.await;
    assert!(!Path::new(&path).exists());
}

#[tokio::test]
async fn finds_programs_from_the_childs_directory_and_path() {
    let folder = tempfile::tempdir().unwrap();
    for (name, mode) in [("first", 0o644), ("second", 0o755)] {
        fs::create_dir(folder.path().join(name)).unwrap();
        script(&folder.path().join(name), "tool", &format!("echo {name} $1"), mode);
    }
    for program in ["tool", "second/tool", "./second/tool"] {
        let env = vec![("PATH".into(), "/nowhere:first:second".into())];
        let cwd = folder.path().to_str().map(str::to_owned);
        assert_eq!(output(Command { env, cwd, ..command(program, &["ran"]) }).await, "second ran\n");
    }
}

#[tokio::test]
async fn names_the_real_cause_of_a_failure() {
    let temp = tempfile::tempdir().unwrap();
    let folder = temp.path();
    let plain = script(folder, "plain", "", 0o644);
    let run = |name, content| command(&script(folder, name, content, 0o755), &[]);
    let inside = |cwd: &str| Command { cwd: Some(cwd.into()), ..command("sh", &[]) };
    let cases = [
        (inside("/no/such"), "ENOENT", "(cwd) /no/such does not exist"),
        (inside(&plain), "ENOTDIR", "plain is not a directory"),
        (command(&plain, &[]), "EACCES", "plain exists but failed to launch: it is not executable"),
        (command(folder.to_str().unwrap(), &[]), "EACCES", "it is a directory"),
        (run("orphan", r"#! /no/python -u\n"), "ENOENT", r#"interpreter "/no/python" does not exist"#),
        (run("crlf", r"#!/bin/sh\r\n"), "ENOENT", "CRLF"),
        (run("foreign", r"\177ELF\0\0\0\0"), "ENOEXEC", "another processor"),
        (command("sh", &["--model", "a\0b"]), "EINVAL", "the value of --model contains a NUL"),
        (
            command("sh", &["--tools", &"x".repeat(8 << 20)]),
            "E2BIG",
            "the value of --tools, at 8388608 bytes",
        ),
    ];
    for (command, code, cause) in cases {
        let error = failure(command).await;
        let message = error.to_string();
        assert!(message.contains("exists but failed to launch") && message.contains(cause), "{message}");
        assert_eq!((error.code(), error.not_found()), (Some(code), false), "{message}");
    }
    for program in ["/no/such/claude", "no-such-claude", &format!("{plain}/claude")] {
        let error = failure(command(program, &[])).await;
        assert!(error.to_string().contains(&format!("native binary not found at {program}")), "{error}");
        assert_eq!((error.code(), error.not_found()), (Some("ENOENT"), true));
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn blames_the_c_library_when_the_loader_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("claude").to_str().unwrap().to_owned();
    let rename_loader = r#"LC_ALL=C sed 's|/ld-|/no-|' /bin/sh > "$0"; chmod +x "$0""#;
    output(command("sh", &["-c", rename_loader, &program])).await;
    assert!(failure(command(&program, &[])).await.to_string().contains("another C library"));
}

#[tokio::test]
async fn a_secret_is_on_descriptor_3() {
    let with = |secret: String| Command { secret: Some(secret), ..command("sh", &["-c", "cat <&3"]) };
    let longest = "k".repeat(MAX_SECRET_BYTES);
    assert_eq!(output(with(longest.clone())).await, longest);
    assert!(failure(with(longest + "k")).await.to_string().contains("longer than 4096 bytes"));
}

/// A subreaper inherits orphans, as PID 1 does.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_host_that_inherits_orphans_keeps_no_zombies() {
    rustix::process::set_child_subreaper(Some(rustix::process::getpid())).unwrap();
    let mut child = shell("echo $(true & echo $!) $(sleep 60 >/dev/null & echo $!); exec cat").await;
    let orphans = first_line(&mut child.stdout).await;
    let exists = |pid: &str| Path::new("/proc").join(pid).exists();
    assert!(orphans.split(' ').next_back().is_some_and(exists));
    drop(child.stdin);
    child.exit.await;
    assert!(!orphans.split(' ').any(exists), "{orphans}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn many_trees_take_no_thread_each_and_end_together() {
    let mut children = Vec::new();
    for _ in 0..40 {
        let mut child = shell("sleep 60 & echo $!; exec cat").await;
        children.push((first_line(&mut child.stdout).await, child));
    }
    let names = fs::read_dir("/proc/self/task").unwrap().flat_map(|task| fs::read(task?.path().join("comm")));
    assert_eq!(names.filter(|name| name.starts_with(b"claude-")).count(), 2);

    let (spared, _bystander) = children.pop().unwrap();
    children.iter().for_each(|(_, child)| child.tree.terminate());
    for (sleeper, child) in children {
        child.exit.await;
        assert!(!is_running(&sleeper));
    }
    assert!(is_running(&spared));
}

/// The search that macOS uses. The first sleeper shows the variable, and the second is known only by its group.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_watchdog_can_search_with_ps() {
    let mut child = shell(
        "PS_TEST_MARK=1 sleep 60 & a=$!; b=$(setsid sh -c 'sleep 60 >/dev/null & echo $$ $!')
         sleep 60 & until ps eww $a | grep -q PS_TEST_MARK=; do :; done; echo $a $b $!; wait",
    )
    .await;
    let line = first_line(&mut child.stdout).await;
    let [marked, group, hidden, stranger] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };

    // Other runs of this test may be under way, so `ps` lists these processes alone.
    let search = format!("by_ps eww -p {marked},{hidden},{stranger}");
    let mut watchdog = command("sh", &["-c", unix::watchdog::SCRIPT]);
    watchdog.env.extend([("search".into(), search), ("variable".into(), "PS_TEST_MARK".into())]);
    let Child { mut stdin, exit, tree: _tree, .. } = spawn(watchdog).started().await.unwrap();
    stdin.write_all(format!("known {stranger}\nknown {group}\n").as_bytes()).await.unwrap();
    drop(stdin);
    exit.await;
    assert_eq!([marked, hidden, stranger].map(is_running), [false, false, true]);
}
