//! The limits that are too long to wait for on a real clock.

use std::time::Duration;

use serde_json::json;

use super::world::{World, initialize, message, prompt};
use crate::launch::{Launch, Limits};
use crate::run::{Action, Cause, Event, Output, Reply};

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn two_way() -> Launch {
    Launch { two_way: true, ..Launch::default() }
}

/// Asserts that `output` comes after just this long.
fn assert_comes_after(world: &mut World, time: Duration, output: &Output) {
    world.wait(time - Duration::from_millis(1));
    assert!(!world.has(output), "{output:?} came early");
    world.wait(Duration::from_millis(1));
    assert!(world.has(output), "{output:?} did not come");
}

fn cause(world: &mut World) -> Option<Cause> {
    world.exit(143);
    world.close_pipes();
    world.ending().expect("the query has ended").map(|failure| failure.cause)
}

#[test]
fn a_cli_that_never_speaks_fails_after_a_minute() {
    let mut world = World::new(Launch::default());
    world.app(initialize(0));
    assert_comes_after(&mut world, seconds(60), &Output::Terminate);
    assert_eq!(cause(&mut world), Some(Cause::StartupTimeout));
}

#[test]
fn a_prompt_that_waits_for_a_guard_is_never_sent_without_it() {
    let mut world = World::new(two_way());
    world.app(initialize(0));
    world.app(prompt());
    world.print(json!({ "type": "keep_alive" }));
    assert_comes_after(&mut world, seconds(660), &Output::Terminate);
    assert_eq!(cause(&mut world), Some(Cause::InitializeTimeout));
    assert!(world.written.iter().all(|line| line["type"] != "user"));
}

#[test]
fn input_stays_open_for_a_background_task_up_to_the_ceiling() {
    let mut world = World::prompted(two_way());
    world.tasks(1);
    world.result();
    world.state("idle");
    assert_comes_after(&mut world, seconds(600), &Output::CloseInput);
}

#[test]
fn the_turn_after_a_background_task_has_its_input() {
    let mut world = World::prompted(two_way());
    world.tasks(1);
    world.result();
    world.state("idle");
    world.wait(seconds(500));
    world.tasks(0);
    world.state("running");
    world.print(json!({ "type": "assistant", "parent_tool_use_id": null }));
    world.wait(seconds(5000));
    world.result();
    assert!(!world.has(&Output::CloseInput));
    world.state("idle");
    assert!(world.has(&Output::CloseInput));
}

#[test]
fn a_finished_cli_that_ignores_eof_is_ended_with_no_error() {
    let mut world = World::prompted(Launch::default());
    world.result();
    assert_comes_after(&mut world, seconds(10), &Output::Terminate);
    assert_comes_after(&mut world, seconds(3), &Output::Kill);
    assert_eq!(cause(&mut world), None);
}

#[test]
fn idle_time_leaves_out_the_apps_callbacks_and_a_lagging_consumer() {
    let limits = Limits { idle_timeout: Some(seconds(30)), ..Limits::default() };
    let mut world = World::prompted(Launch { limits, ..two_way() });
    world.ask("call");
    world.wait(seconds(1000));
    world.app(Action::Reply { request_id: "call".into(), reply: Reply::Answer(None) });
    world.wait(seconds(29));
    world.act(|run, now| run.poll_read(true, now));
    world.wait(seconds(1000));
    world.act(|run, now| run.poll_read(false, now));
    assert_comes_after(&mut world, seconds(30), &Output::Terminate);
    assert_eq!(cause(&mut world), Some(Cause::IdleTimeout));
}

#[test]
fn a_stop_in_mid_turn_interrupts_and_terminates_at_once() {
    let mut world = World::prompted(two_way());
    world.app(Action::Stop);
    assert_eq!(
        world.written.last().unwrap()["request"],
        json!({ "subtype": "interrupt", "cancel_queued": true })
    );
    assert_eq!(world.has(&Output::Terminate), cfg!(unix));
}

/// One whose SessionEnd hook may take 30 s, in the middle of a turn.
fn with_slow_exit() -> World {
    let mut world = World::new(two_way());
    world.start(json!({}), json!({ "hooks": { "SessionEnd": [{ "hooks": [{ "timeout": 30 }] }] } }));
    world.app(Action::Message(message("a")));
    world.state("running");
    world
}

#[cfg(unix)]
#[test]
fn session_end_hooks_get_their_time_after_a_finished_turn_and_only_then() {
    let mut in_mid_turn = with_slow_exit();
    in_mid_turn.app(Action::Stop);
    assert_comes_after(&mut in_mid_turn, seconds(3), &Output::Kill);

    let mut at_the_result = with_slow_exit();
    at_the_result.result();
    at_the_result.app(Action::Stop);
    assert_comes_after(&mut at_the_result, seconds(33), &Output::Kill);

    for (action, time) in [(Action::Stop, 32), (Action::EndStream, 40)] {
        let mut idle = with_slow_exit();
        idle.result();
        idle.state("idle");
        idle.app(action);
        assert_comes_after(&mut idle, seconds(time), &Output::Terminate);
    }
}

#[test]
fn an_agent_that_stays_paused_causes_one_warning() {
    let mut world = World::prompted(Launch::default());
    world.run.flow.limit = 1;
    world.print(json!({ "type": "assistant" }));
    assert!(!world.act(|run, now| run.poll_read(false, now)));
    for (time, warnings) in [(29, 0), (1, 1), (1000, 1)] {
        world.wait(seconds(time));
        assert_eq!(world.events().filter(|event| matches!(event, Event::Warning { .. })).count(), warnings);
    }
}
