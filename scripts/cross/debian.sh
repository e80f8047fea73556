# Fetches from Debian 13 into .tools, whichever release this machine runs. Nothing is installed on the machine.

# Runs apt-get on lists of its own, against the mirror that the machine already uses.
debian_apt() {
  local state=$tools/apt mirror
  local apt=(apt-get --quiet=2 -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::Etc::SourceList="$state/sources.list" -o Dir::State::Lists="$state/lists"
    -o Dir::State::Status=/dev/null -o Dir::Cache="$state/cache")
  if [[ ! -e $state/ready ]]; then
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') ||
      fail 'This step needs a Debian machine.'
    mkdir -p "$state"/{lists/partial,cache/archives/partial}
    printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main\n" deb deb-src \
      >"$state/sources.list"
    "${apt[@]}" update
    touch "$state/ready"
  fi
  "${apt[@]}" "$@"
}

# debian_unpack FOLDER PACKAGE...: those packages alone, without what they depend on.
debian_unpack() {
  local folder=$1 downloads package
  downloads=$(mktemp -d)
  (cd "$downloads" && debian_apt download "${@:2}")
  mkdir -p "$folder"
  for package in "$downloads"/*.deb; do dpkg -x "$package" "$folder"; done
  rm -r "$downloads"
}
