use super::{exports, string_enum};

exports![PermissionMode];

string_enum! {
    /// How tool calls that no rule covers are decided.
    ///
    /// - `default`: ask before anything risky.
    /// - `acceptEdits`: also let file edits through.
    /// - `bypassPermissions`: let everything through. Needs `allowDangerouslySkipPermissions`.
    /// - `plan`: explore and propose, but change nothing.
    /// - `dontAsk`: deny whatever would have needed asking.
    /// - `auto`: a model judges each call.
    pub enum PermissionMode {
        Default = "default",
        AcceptEdits = "acceptEdits",
        BypassPermissions = "bypassPermissions",
        Plan = "plan",
        DontAsk = "dontAsk",
        Auto = "auto",
    }
}
