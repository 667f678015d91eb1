#!/usr/bin/env bash
# Installs what is missing for `build` or for `test`. The Makefile calls it.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly wasm=wasm32-unknown-unknown
# conda-forge has the wasm library for this version, and none for the one before.
readonly conda_rust=1.96.0

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $1" >&2
  exit 1
}

install_packages() {
  (($#)) || return 0
  has apt-get || fail "install these, by your system's names for them, and try again: $*"
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing $*"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

has_wasm_target() { has rustc && [[ -d $(rustc --print target-libdir --target $wasm) ]]; }

set_up_rust() {
  has_wasm_target && return
  has rustup && rustup target add $wasm && has_wasm_target && return
  has micromamba || fail "install Rust with rustup (https://rustup.rs), then try again"
  micromamba create --yes --quiet --prefix "$COUNTERSIGN_CACHE/rust" --channel conda-forge \
    "rust=$conda_rust" "rust-std-$wasm=$conda_rust"
}

# from_conda PACKAGE PROGRAM NAME
from_conda() {
  micromamba create --yes --quiet --prefix "$COUNTERSIGN_CACHE/$3" --channel conda-forge "$1"
  ln -sf "../$3/$2" "$COUNTERSIGN_CACHE/bin/$3"
}

missing=()
has cc || missing+=(build-essential)
if [[ $1 == test ]]; then
  python3 -m pip --version &>/dev/null || missing+=(python3-pip)
  python3 -c 'import ensurepip' &>/dev/null || missing+=(python3-venv)
  has npm || missing+=(nodejs npm)
  has chromium || [[ -n ${CHROMIUM:-} ]] || missing+=(chromium)
  has git || missing+=(git)
  has restic || missing+=(restic)
  has ip || [[ -x /usr/sbin/ip ]] || missing+=(iproute2)
  has openssl || missing+=(openssl)
  has ssh || missing+=(openssh-client)
  # Only root can run the tests that start these.
  if ((EUID == 0)); then
    has dockerd || missing+=(docker.io)
    has sshd || missing+=(openssh-server)
  fi
  has wrk || missing+=(wrk)
  has shellcheck || missing+=(shellcheck)
  has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
fi
install_packages "${missing[@]}"
set_up_rust

if [[ $1 == test ]]; then
  cargo clippy --version &>/dev/null || rustup component add clippy
  cargo fmt --version &>/dev/null || rustup component add rustfmt
  # These land in one folder, which the Makefile puts on the PATH.
  mkdir -p "$COUNTERSIGN_CACHE/bin"
  has micromamba || fail "the tests need micromamba (https://mamba.readthedocs.io)"
  has mailpit || from_conda mailpit bin/mailpit mailpit
  has docker-compose || from_conda docker-compose bin/docker-compose docker-compose
  # It is the tests' S3 server.
  has rclone || from_conda rclone bin/rclone rclone
  has nginx || from_conda nginx sbin/nginx nginx
  # The MCP conformance suite needs a newer Node than apps do.
  has node-for-conformance || from_conda 'nodejs>=22' bin/node node-for-conformance
  if ! has schemathesis || ! has python-with-mcp; then
    tools=$COUNTERSIGN_CACHE/python-tools
    python3 -m venv --clear "$tools"
    "$tools/bin/pip" install --quiet schemathesis==4.32.5 mcp==2.3.0
    ln -sf "$tools/bin/schemathesis" "$COUNTERSIGN_CACHE/bin"
    # Not a link, through which Python would not find its packages.
    printf '#!/bin/sh\nexec "%s/bin/python" "$@"\n' "$tools" >"$COUNTERSIGN_CACHE/bin/python-with-mcp"
    chmod +x "$COUNTERSIGN_CACHE/bin/python-with-mcp"
  fi
  [[ end2end/node_modules/.package-lock.json -nt end2end/package-lock.json ]] || npm --prefix end2end ci
fi
