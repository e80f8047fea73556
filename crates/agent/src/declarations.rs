//! Generates what JavaScript must know of the core's numbers and events. `npm run types` writes the file.

use std::fmt::Debug;

use proto::run::{Event, ExitStatus, Failure, MAX_UNREAD_BYTES, MAX_UNWRITTEN_BYTES, Route};
use tape::format::Tag;
use ts_rs::{Config, TS};

use crate::remote::RemoteEvent;
use crate::sink::DriverEvent;

fn numbers<T: Debug + Copy>(name: &str, values: &[T], number: fn(T) -> u8) -> String {
    let members = Vec::from_iter(values.iter().map(|&value| format!("  {value:?} = {},\n", number(value))));
    format!("export const enum {name} {{\n{}}}", members.concat())
}

fn declaration<T: TS>() -> String {
    format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&Config::new()))
}

#[test]
fn javascript_has_the_same_numbers_and_events() {
    let routes = {
        use Route::*;
        [Message, Init, Result, Commands, Mirror, Answer, Call, Event]
    };
    let tags = {
        use Tag::*;
        [Slot, Shaped, String, Integer, Float, Keep, Array, Loose, End, Json]
    };
    let parts = [
        "// Generated from crates/agent by `npm run types`. Do not edit.".into(),
        numbers("Route", &routes, |route| route as u8),
        numbers("Tag", &tags, |tag| tag as u8),
        format!("export const MAX_UNREAD_BYTES = {MAX_UNREAD_BYTES};"),
        format!("export const MAX_UNWRITTEN_BYTES = {MAX_UNWRITTEN_BYTES};"),
        declaration::<Failure>(),
        declaration::<ExitStatus>(),
        declaration::<Event>(),
        declaration::<DriverEvent>(),
        declaration::<RemoteEvent>(),
    ];
    let (path, expected) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/../../js/generated/core.ts"), parts.join("\n\n") + "\n");
    if std::env::var_os("UPDATE_DECLARATIONS").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    let actual = std::fs::read_to_string(path).unwrap();
    assert!(actual.lines().eq(expected.lines()), "js/generated/core.ts is stale: run `npm run types`");
}
