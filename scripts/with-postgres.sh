#!/usr/bin/env bash
# Runs a command with a throwaway PostgreSQL server on loopback, named in COUNTERSIGN_TEST_POSTGRES.
set -euo pipefail

for debian_folder in /usr/lib/postgresql/*/bin; do PATH=$debian_folder:$PATH; done
folder=$(mktemp -d)
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')

# PostgreSQL refuses to run as root.
as_owner=(env --chdir "$folder")
if ((EUID == 0)); then
  chown nobody "$folder"
  as_owner+=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi

stop() {
  "${as_owner[@]}" pg_ctl stop --pgdata data --mode immediate --silent || true
  rm -rf "$folder"
}
trap stop EXIT

"${as_owner[@]}" initdb --pgdata data --username postgres --auth trust --encoding UTF8 --no-sync >/dev/null
"${as_owner[@]}" pg_ctl start --pgdata data --log log --silent --wait \
  --options "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories= -c max_connections=500"

COUNTERSIGN_TEST_POSTGRES=postgres://postgres@127.0.0.1:$port "$@"
