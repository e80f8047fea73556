use crate::shape::{Trait::*, *};

const LOCKED_DOMAINS: &[&str] = &["sandbox", "network", "allowManagedDomainsOnly"];
const EVERYTHING: &str = r#""everything""#;

literals! {
    Coverage = "commands" | "everything";
    Read = "read";
    pub Write = "write";
    ApprovalLife = "request" | "session";
}

scalars! {
    Port as "number" = Number("a port from 1 to 65535", |n| is_whole(n) && (1.0..=65535.0).contains(&n));
}

objects! {
    pub struct SandboxNetwork<Strings> {
        /// `everything` (macOS) also holds WebFetch, language servers and plugins' programs to these rules.
        covers: Option<Coverage> => [Otherwise(EVERYTHING), FromParentAs(EVERYTHING), Strict(EVERYTHING)],
        /// Hosts that need no approval, such as `github.com` or `*.npmjs.org`.
        allowed_domains: Option<Vec<String>> => [Salvaged, FromParent, ClosedToParentBy(LOCKED_DOMAINS)],
        /// Hosts that are refused, whatever else allows them.
        denied_domains: Option<Vec<String>> => [Salvaged, Limits(&["allowedDomains"]), FromParent],
        /// macOS: hosts, or some requests to them, that need no approval.
        allow: Option<Lenient<Vec<Lenient<Either<String, Closed<SandboxRequestAllow<Strings>>>>>>>,
        /// macOS: hosts, or some requests to them, that need approval. Outranks `allow`.
        ask: Option<Lenient<Vec<Lenient<Either<String, Closed<SandboxRequestRule<Strings>>>>>>>,
        /// Hosts, or on macOS some requests to them, that are refused. Outranks `ask`.
        deny: Option<Vec<Either<String, Closed<SandboxRequestRule<Strings>>>>> => [FromParent, NullIsUnset],
        /// macOS: servers, as `host:port`, whose git-over-SSH traffic is judged like HTTPS, by repository.
        trust_git_over_ssh: Option<Vec<String>> => [Salvaged],
        /// Refuse unlisted hosts instead of asking about them.
        strict_allowlist: Option<bool> => [NotFromRepo, Lock(TRUE), FromParentAs(TRUE)],
        /// Managed only: ignore everyone else's allowed hosts.
        allow_managed_domains_only: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE)],
        /// macOS: paths of the Unix sockets that commands may use.
        allow_unix_sockets: Option<Vec<String>> => [Salvaged],
        /// Open every Unix socket. One such as Docker's gives a command the whole machine.
        allow_all_unix_sockets: Option<bool> => [Lock(FALSE), FromParentAs(FALSE)],
        /// macOS: let commands listen on localhost.
        allow_local_binding: Option<bool> => [Lock(FALSE), FromParentAs(FALSE)],
        /// macOS: ports on localhost that commands may connect to.
        allow_local_ports: Option<Vec<Port>> => [Salvaged],
        /// macOS: Mach services that commands may look up. A name may end in `*`.
        allow_mach_lookup: Option<Vec<String>> => [Salvaged],
        /// Send HTTP through your own proxy on this local port.
        http_proxy_port: Option<f64>,
        /// Send other traffic through your own SOCKS5 proxy on this local port.
        socks_proxy_port: Option<f64>,
        /// Experimental: decrypt HTTPS, so that rules can see requests.
        tls_terminate: Option<SandboxTls>,
    }

    struct SandboxRequestAllow<Strings> {
        domain: Strings,
        /// Allow only GET and HEAD without a body.
        access: Option<Read>,
        /// Allow only requests under this path.
        path: Option<Strings>,
        /// A CEL condition on `request_method`, `request_host`, `request_path` and the like.
        when: Option<Filled>,
    }

    pub struct SandboxRequestRule<Strings> {
        domain: Strings,
        /// Leave GET and HEAD without a body alone.
        access: Option<Write>,
        /// Apply only to requests under this path.
        path: Option<Strings>,
        /// A CEL condition on `request_method`, `request_host`, `request_path` and the like.
        when: Option<Filled>,
        /// Exceptions, as paths or in detail.
        unless: Option<Vec<Either<String, Closed<SandboxRequestException<Strings>>>>>,
        /// Shown to the model and to whoever is asked.
        reason: Option<String>,
        /// In `ask`: how long an approval holds. It is then never saved.
        yes_lasts: Option<ApprovalLife>,
        /// In `ask`: the paths that one approval extends to.
        yes_covers: Option<Strings>,
    }

    struct SandboxRequestException<Strings> {
        domain: Option<Strings>,
        path: Option<Strings>,
        when: Option<Filled>,
        /// GraphQL requests that use no mutations but these.
        mutations: Option<Vec<String>>,
    }

    struct SandboxTls {
        /// The authority that signs for intercepted hosts. Without it and its key, a temporary one is made.
        ca_cert_path: Option<Filled>,
        ca_key_path: Option<Filled>,
        /// Hosts that are never decrypted.
        exclude_domains: Option<Vec<String>>,
        /// Decrypt only where a rule or a masked credential calls for it.
        only_where_needed: Option<bool> => [TopAdminOnly],
        /// PEM files of more authorities for commands to trust.
        extra_ca_cert_paths: Option<Vec<Filled>>,
    }
}
