//! Where marketplaces and their plugins are fetched from.

use super::CommandType;
use crate::shape::*;

literals! {
    FromUrl = "url";
    FromGithub = "github";
    FromGit = "git";
    FromGitSubdir = "git-subdir";
    FromNpm = "npm";
    FromFile = "file";
    FromDirectory = "directory";
    FromSkillsDir = "skills-dir";
    FromHostPattern = "hostPattern";
    FromPathPattern = "pathPattern";
    FromSettings = "settings";
    FromArchive = "archive";
    Unsupported = "unsupported";
    InstallMode = "copy" | "link";
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

refined! {
    LocalPlugin: String = |_| Err("a plugin written out in settings needs a remote source");
}

scalars! {
    PackageName as "string" = Text("the name of an npm package", |name| {
        is_word(name, "@/._-") && !name.starts_with(['.', '/']) && name == name.to_lowercase()
    });
    CommandTimeout as "number" = Number("a whole number from 1 to 600", |n| is_whole(n) && (1.0..=600.0).contains(&n));
    CommitId as "string" = Text("a whole commit id", |id| is_hex(id, 40) || is_hex(id, 64));
    Sha256 as "string" = Text("a SHA-256 digest in hex", |digest| is_hex(digest, 64));
}

unions! {
    pub enum MarketplaceSource {
        Url(UrlMarketplace),
        Github(GithubMarketplace),
        Git(GitMarketplace),
        Npm(NpmSource),
        File(FileMarketplace),
        Directory(DirectoryMarketplace),
        SkillsDir(SkillsDirMarketplace),
        HostPattern(MarketplaceHostPattern),
        PathPattern(MarketplacePathPattern),
        Settings(InlineMarketplace),
    }

    enum InlinePluginSource {
        Path(LocalPlugin),
        Npm(NpmSource),
        Url(GitPlugin),
        Github(GithubPlugin),
        GitSubdir(GitSubdirPlugin),
        Archive(ArchivePlugin),
        Command(CommandPlugin),
        Unsupported(UnsupportedPlugin),
    }
}

objects! {
    pub struct KnownMarketplace {
        source: MarketplaceSource,
        /// Where its copy is kept. Default: in the config folder.
        install_location: Option<String>,
        /// Update it and its plugins at every start.
        auto_update: Option<bool>,
        /// No longer used.
        plugin_digests: Option<Lenient<Map<Vec<String>>>>,
    }

    struct DownloadHeaders {
        /// HTTP headers for the download.
        headers: Option<Map<String>>,
        /// A command that prints more headers, as a JSON object.
        headers_helper: Option<String>,
    }

    struct UrlMarketplace {
        source: FromUrl,
        /// The address of a `marketplace.json`.
        url: Url,
        ..headers: DownloadHeaders,
    }

    struct MarketplaceCheckout {
        /// A branch, tag or commit. Default: the default branch.
        r#ref: Option<String>,
        /// Default `.claude-plugin/marketplace.json`.
        path: Option<String>,
        /// Check out these folders only.
        sparse_paths: Option<Vec<String>>,
        /// No longer used.
        skip_lfs: Option<bool>,
    }

    struct GithubMarketplace {
        source: FromGithub,
        /// `owner/name`. The lists of allowed and blocked marketplaces also take `*` for the name.
        repo: String,
        ..checkout: MarketplaceCheckout,
    }

    struct GitMarketplace {
        source: FromGit,
        url: String,
        ..checkout: MarketplaceCheckout,
    }

    struct NpmSource {
        source: FromNpm,
        package: PackageName,
        /// A version or a range. Default: the latest.
        version: Option<String>,
        registry: Option<Url>,
    }

    struct FileMarketplace {
        source: FromFile,
        /// The path of a `marketplace.json`.
        path: String,
    }

    struct DirectoryMarketplace {
        source: FromDirectory,
        /// The folder that holds `.claude-plugin/marketplace.json`.
        path: String,
    }

    struct SkillsDirMarketplace {
        source: FromSkillsDir,
    }

    struct MarketplaceHostPattern {
        source: FromHostPattern,
        /// A regular expression for the hosts of remote marketplaces.
        host_pattern: String,
    }

    struct MarketplacePathPattern {
        source: FromPathPattern,
        /// A regular expression for the paths of local marketplaces.
        path_pattern: String,
    }

    /// A marketplace written out in the settings themselves.
    struct InlineMarketplace {
        source: FromSettings,
        /// The same as its key in `extraKnownMarketplaces`.
        name: Filled,
        plugins: Vec<InlinePlugin>,
        owner: Option<MarketplaceOwner>,
    }

    struct MarketplaceOwner {
        name: Filled,
        email: Option<String>,
        url: Option<String>,
    }

    struct InlinePlugin {
        name: Filled,
        /// Must be remote: there is no folder for a path to start from.
        source: InlinePluginSource,
        description: Option<String>,
        version: Option<String>,
        strict: Option<bool>,
        /// `claude-code` gives the range of CLI versions that the plugin runs on.
        engines: Option<AnyKeys>,
        ..headers: DownloadHeaders,
    }

    struct PluginRevision {
        /// A branch or tag. Default: the default branch.
        r#ref: Option<String>,
        /// A commit to stay on.
        sha: Option<CommitId>,
    }

    struct GitPlugin {
        source: FromUrl,
        url: String,
        ..revision: PluginRevision,
    }

    struct GithubPlugin {
        source: FromGithub,
        /// `owner/name`.
        repo: String,
        ..revision: PluginRevision,
    }

    struct GitSubdirPlugin {
        source: FromGitSubdir,
        url: String,
        /// The plugin's folder in the repository.
        path: Filled,
        ..revision: PluginRevision,
    }

    struct ArchivePlugin {
        source: FromArchive,
        /// The address of a zip file.
        url: Url,
        /// Refuse a download with another digest.
        sha256: Option<Sha256>,
    }

    struct CommandPlugin {
        source: CommandType,
        /// Prints the absolute path of the plugin's folder.
        command: Filled,
        /// In seconds. Default 60.
        timeout: Option<CommandTimeout>,
        /// Default `copy`.
        mode: Option<InstallMode>,
    }

    struct UnsupportedPlugin {
        source: Unsupported,
        error: Option<String>,
    }
}
