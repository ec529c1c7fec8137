# shellcheck shell=bash
# A real PostgreSQL server with pgvector, for the checks that erase in one. Source it after lib.sh.

# PostgreSQL does not run as root, so its programs go where an unprivileged user can read them.
bin=$(XDG_CACHE_HOME=/var/tmp need_conda postgresql pgvector)/bin
data=$SCRATCH/postgres
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
password='a password for the checks'

as_server() { if ((EUID == 0)); then (cd / && runuser -u nobody -- "$@"); else "$@"; fi; }
sql() { PGPASSWORD=$password "$bin/psql" -h 127.0.0.1 -p "$port" -U agent -d postgres -qAt -v ON_ERROR_STOP=1 "$@"; }
expect() { [[ $2 == "$3" ]] || fail "$1: expected $3, but got $2"; }

start_server() {
    chmod 711 "$SCRATCH"
    mkdir "$data"
    ((EUID != 0)) || chown nobody "$data"
    echo "$password" >"$SCRATCH/password"
    chmod 644 "$SCRATCH/password"
    as_server "$bin/initdb" -D "$data" -U agent -A scram-sha-256 --pwfile "$SCRATCH/password" -E UTF8 --no-sync >/dev/null
    as_server openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=db.test \
        -keyout "$data/server.key" -out "$data/server.crt" 2>/dev/null
    trap 'as_server "$bin/pg_ctl" -D "$data" -m immediate stop >/dev/null; rm -rf "$SCRATCH"' EXIT
    as_server "$bin/pg_ctl" -D "$data" -l "$data/log" -w start \
        -o "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c ssl=on -c fsync=off" >/dev/null
}
