use super::network::Write;
use crate::shape::{Trait::*, *};

const LOCKED_READS: &[&str] = &["sandbox", "filesystem", "allowManagedReadPathsOnly"];
const GRANTS: &[&str] = &["allowRead", "allowWrite", "allow"];

literals! {
    Session = "session";
}

objects! {
    pub struct SandboxFilesystem<Strings> {
        /// Writable paths besides the working directory.
        allow_write: Option<Vec<String>> => [Salvaged],
        /// Paths that can't be written.
        deny_write: Option<Vec<String>> => [Salvaged, Limits(&["allowWrite", "allow"]), FromParent],
        /// Paths that can't be read.
        deny_read: Option<Vec<String>> => [Salvaged, Limits(GRANTS), FromParent],
        /// Readable exceptions inside `denyRead`.
        allow_read: Option<Vec<String>> => [Salvaged, FromParent, ClosedToParentBy(LOCKED_READS)],
        /// Managed only: ignore everyone else's `allowRead`.
        allow_managed_read_paths_only: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE)],
        /// Another way to write `allowWrite`.
        allow: Option<Lenient<Vec<Lenient<Either<String, Closed<SandboxPathAllow<Strings>>>>>>>,
        /// Paths that can be neither read nor written. Outranks `ask`.
        deny: Option<Vec<Either<String, Closed<SandboxPathDeny<Strings>>>>> => [Salvaged, Limits(GRANTS), FromParent],
        /// Paths that stay shut until someone approves them. Outranks `allow`.
        ask: Option<Vec<Lenient<Either<String, Closed<SandboxPathAsk<Strings>>>>>> => [Otherwise(EMPTY)],
        /// Confine the network only, and leave all files open.
        disabled: Option<bool> => [NotFromRepo, Lock(FALSE), FromParentAs(FALSE)],
    }

    pub struct SandboxPathAllow<Strings> {
        path: Strings,
    }

    pub struct SandboxPathDeny<Strings> {
        path: Strings,
        /// Leave reading alone.
        access: Option<Write>,
    }

    pub struct SandboxPathAsk<Strings> {
        path: Strings,
        /// Leave reading alone.
        access: Option<Write>,
        /// Shown to whoever is asked.
        reason: Option<String>,
        /// An approval ends with the session, and is never saved.
        yes_lasts: Option<Session>,
    }
}
