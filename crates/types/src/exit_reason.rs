use super::{exports, string_enum};

exports![ExitReason];

string_enum! {
    /// Why a session ended.
    pub enum ExitReason {
        Clear = "clear",
        Resume = "resume",
        Logout = "logout",
        PromptInputExit = "prompt_input_exit",
        Other = "other",
    }
}
