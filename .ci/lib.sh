# shellcheck shell=bash
# Shared by .ci/run and the checks, which run from the project's root.

SHARED=${SHARED:-$(cd .. && pwd)/shared}
SCRATCH=$(mktemp -d)
export SHARED SCRATCH
trap 'rm -rf "$SCRATCH"' EXIT

# Installs those of the Debian packages that the machine lacks.
need_packages() {
    local missing=() package
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    if ((${#missing[@]})); then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
}

# Installs conda-forge packages into a cached folder of their own, and prints that folder.
need_conda() {
    local prefix
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/memwarden-ci/$(echo "$*" | tr -c 'a-z0-9\n' '-')
    if [[ ! -e $prefix/complete ]]; then
        rm -rf "$prefix"
        micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
        touch "$prefix/complete"
    fi
    echo "$prefix"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}
