use crate::shape::{Trait::*, *};

const STANDARD: &str = r#""standard""#;
const DENY: &str = r#""deny""#;
const DENY_ALL: &str = r#"{"streaming":"deny","presigned":"deny","sigv4a":"deny"}"#;
const MASK_ONLY: Trait = UnusedWhen("mode", "deny");

literals! {
    Preset = "standard" | "none";
    Protection = "deny" | "mask";
    OnNoMatch = "warn" | "deny" | "error";
    Encoding = "jwt";
    Unsignable = "deny" | "passthrough";
}

scalars! {
    VariableName as "string" = Text("the name of an environment variable", |name| {
        is_word(name, "_") && !name.starts_with(|first: char| first.is_ascii_digit())
    });
}

refined! {
    DistinctKeyPair: AwsKeyPair = |pair| {
        let names = Vec::from_iter(pair.as_object().into_iter().flat_map(|names| names.values()));
        let repeats = (1..names.len()).any(|i| names[..i].contains(&names[i]));
        if repeats { Err("each part needs a variable of its own") } else { Ok(()) }
    };
}

objects! {
    /// Secrets to hide from sandboxed commands.
    pub struct SandboxCredentialsConfig {
        /// `standard`, the default, hides the usual stores of SSH, cloud and Claude Code credentials.
        preset: Option<Preset> => [FromRepoAs(STANDARD), Lock(STANDARD), FromParentAs(STANDARD), FailsTo(STANDARD)],
        /// More files and folders to hide.
        files: Option<Vec<CredentialFile>> => [Salvaged, FailsTo(EMPTY), FromParent],
        /// Environment variables to hide.
        env_vars: Option<Vec<CredentialVariable>> => [Salvaged, FailsTo(EMPTY), FromParent],
        /// Put real values into unencrypted requests too. For test networks only.
        allow_plaintext_inject: Option<bool> => [NotFromRepo, Lock(FALSE), FromParentAs(FALSE), FailsTo(FALSE)],
        /// Masked AWS keys under unusual names, so that the proxy can sign requests again.
        aws_pairs: Option<Vec<DistinctKeyPair>> => [NotFromRepo, Salvaged, FailsTo(EMPTY), ReplacedAmongManaged],
        /// What to do with AWS requests that the proxy can't sign again. Each defaults to `deny`.
        sigv4: Option<AwsSigningPolicy> => [NotFromRepo, Salvaged, FailsTo(DENY_ALL)],
    }

    struct CredentialFile {
        /// Absolute, under `~`, or relative to the project or config folder that the setting came from.
        path: Filled,
        /// In a masked file, also replace further copies of what `extract` found.
        mask_duplicates: Option<bool> => [MASK_ONLY],
        ..protection: CredentialProtection,
    }

    struct CredentialVariable {
        name: VariableName,
        ..protection: CredentialProtection,
    }

    struct CredentialProtection {
        /// `deny` withholds the secret. `mask` shows a dummy, which the proxy swaps back in outgoing requests.
        mode: Protection,
        /// Mask only the first group of each match of this regular expression.
        extract: Option<String> => [MASK_ONLY],
        /// When there is nothing to mask. `warn`, the default, leaves the secret visible.
        on_extract_no_match: Option<OnNoMatch> => [MASK_ONLY],
        /// Make the dummy a well-formed token.
        decode: Option<Encoding> => [MASK_ONLY],
        /// With `decode`: mask these claims and keep the rest.
        mask_claims: Option<Vec<String>> => [MASK_ONLY],
        /// The hosts that get the real value. Default: every allowed host.
        inject_hosts: Option<Vec<String>> => [MASK_ONLY],
    }

    struct AwsKeyPair {
        access_key_id_var: VariableName,
        secret_access_key_var: VariableName,
        session_token_var: Option<VariableName>,
    }

    struct AwsSigningPolicy {
        streaming: Option<Unsignable> => [Lock(DENY), FromParentAs(DENY), FailsTo(DENY)],
        presigned: Option<Unsignable> => [Lock(DENY), FromParentAs(DENY), FailsTo(DENY)],
        sigv4a: Option<Unsignable> => [Lock(DENY), FromParentAs(DENY), FailsTo(DENY)],
    }
}
