#!/usr/bin/env bash
# Runs a command with a throwaway PostgreSQL server, named in COUNTERSIGN_TEST_POSTGRES.
set -euo pipefail

for debian_folder in /usr/lib/postgresql/*/bin; do PATH=$debian_folder:$PATH; done
folder=$(mktemp -d)
# Some tests run the server as another user.
chmod 711 "$folder"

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
  --options "-c listen_addresses= -c unix_socket_directories=$folder -c max_connections=500"

# By its socket, which a test in a network of its own can reach too.
COUNTERSIGN_TEST_POSTGRES=postgres://postgres@${folder//\//%2F} "$@"
