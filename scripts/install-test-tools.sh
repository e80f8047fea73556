#!/usr/bin/env bash
# Installs what `npm run test:system` needs on Debian or Ubuntu: system packages, and in .tools/ other runtimes and two older CLIs.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
for package in bubblewrap chromium git postgresql procps redis-server socat; do
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
if ((${#missing[@]})); then
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends "${missing[@]}"
fi

from_conda_forge() {
  micromamba create --yes --quiet --prefix "$PWD/.tools/$1" --override-channels --channel conda-forge "$2"
}

[[ -x .tools/node20/bin/node ]] || from_conda_forge node20 nodejs=20
[[ -x .tools/node24/bin/node ]] || from_conda_forge node24 nodejs=24
[[ -x .tools/actionlint/bin/actionlint ]] || from_conda_forge actionlint actionlint
[[ -x .tools/bun/bin/bun ]] || npm install --global --prefix .tools/bun --no-audit --no-fund --allow-scripts=bun bun@1.5.0
# The oldest CLI that the SDK takes, and one that it must refuse.
for cli in oldest-cli@2.1.327 older-cli@2.1.240; do
  [[ -d .tools/${cli%@*}/node_modules ]] || npm install --prefix ".tools/${cli%@*}" --no-audit --no-fund --ignore-scripts \
    "@anthropic-ai/claude-code-linux-$(node -p process.arch)@${cli#*@}"
done

.tools/node20/bin/node --version
.tools/node24/bin/node --version
.tools/bun/bin/bun --version
