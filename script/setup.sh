# shellcheck shell=bash
# The set-up that script/play and script/test share. Written for bash 3.2, which macOS has.
#
# A system command is shown before it runs, sudo is used only to install what is missing, and no package is ever
# removed. A finished step leaves a stamp in .venv, and runs again when pyproject.toml or this file changes.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

fail() {
    echo "Set-up stopped: $*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

run() {
    echo "+ $*"
    "$@"
}

as_root() {
    if [[ $(id -u) == 0 ]]; then
        run "$@"
    elif has sudo; then
        run sudo "$@"
    else
        echo "There is no sudo here. Run this as root, then try again: $*"
        return 1
    fi
}

package_manager() {
    local manager
    for manager in apt-get dnf brew; do
        if has $manager; then echo $manager && return; fi
    done
}

installed() {
    case $(package_manager) in
    apt-get) dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed ;;
    dnf) rpm --query --whatprovides "$1" ;;
    brew) brew list --versions "$1" ;;
    *) false ;;
    esac >/dev/null 2>&1
}

install_packages() {
    local package missing=()
    for package in "$@"; do installed "$package" || missing+=("$package"); done
    if ((${#missing[@]} == 0)); then return; fi
    case $(package_manager) in
    apt-get)
        # One unreachable source fails the update, though the others may have all that is needed.
        if [[ -z ${updated-} ]]; then as_root apt-get update -qq || true; fi
        updated=yes
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}"
        ;;
    dnf) as_root dnf install -y --setopt=obsoletes=0 --setopt=install_weak_deps=0 "${missing[@]}" ;;
    brew) run env HOMEBREW_NO_INSTALL_CLEANUP=1 HOMEBREW_NO_AUTOREMOVE=1 brew install "${missing[@]}" ;;
    *) false ;;
    esac
}

find_python() {
    local name
    for name in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null; then
            echo "$name" && return
        fi
    done
    # A newer one is untested, but worth a try. Not on a Mac: onnxruntime has no wheel for it on the older ones.
    [[ $(uname) != Darwin ]] || return 1
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo python3
}

# PyAudio is built from source everywhere but on Windows, so it needs a compiler and two sets of headers.
system_for_play() {
    local python version headers=yes packages=()
    if ! find_python >/dev/null && [[ $(package_manager) == brew ]]; then install_packages python@3.13; fi
    python=$(find_python) || fail "Python 3.11 to 3.13 is needed. Install one, or name it in PYTHON."
    version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    [[ -f $("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] || headers=''
    case $(package_manager) in
    apt-get)
        packages=(gcc libc6-dev portaudio19-dev espeak-ng libasound2-plugins)
        # Left to choose, apt can give PortAudio the older JACK, which conflicts with the one that desktops have.
        installed portaudio19-dev || installed libjack0 || packages+=(libjack-jackd2-dev)
        [[ $headers ]] || packages+=("python$version-dev")
        "$python" -c 'import ensurepip' 2>/dev/null || packages+=("python$version-venv")
        ;;
    dnf)
        packages=(gcc portaudio-devel espeak-ng pulseaudio-libs)
        [[ $headers ]] || packages+=("python$version-devel")
        ;;
    brew) packages=(portaudio espeak-ng) ;;
    *)
        echo "No apt, dnf or Homebrew here. Going on, in case a C compiler, PortAudio and espeak-ng are installed."
        return
        ;;
    esac
    install_packages "${packages[@]}" || fail "these system packages are needed: ${packages[*]}"
}

# Either sound server may take over a desktop's sound from the other, so a second is installed only in CI.
install_room() {
    local packages=(pulseaudio-utils flite strace)
    [[ $(uname) == Linux ]] || return 1
    if [[ ${CI-} ]] || ! has pipewire-pulse; then packages+=(pulseaudio); fi
    case $(package_manager) in
    apt-get) if [[ ${CI-} ]]; then packages+=(pipewire-pulse wireplumber); fi ;;
    dnf) if has pipewire-pulse; then packages+=(pipewire-alsa); else packages+=(alsa-plugins-pulseaudio); fi ;;
    *) has pulseaudio || has pipewire-pulse && return ;;
    esac
    install_packages "${packages[@]}"
}

# Debian's pipewire-alsa would remove PulseAudio, so it is only unpacked, where script/virtual-room looks for it.
unpack_pipewire_alsa() {
    local version folder=${XDG_CACHE_HOME:-$HOME/.cache}/partyhost/pipewire-alsa
    if [[ $(package_manager) != apt-get ]] || ! has pipewire-pulse || installed pipewire-alsa; then return; fi
    version=$(dpkg-query --show --showformat='${Version}' pipewire-pulse)
    if [[ -f $folder/$version ]]; then return; fi
    mkdir -p "$folder"
    (cd "$folder" && run apt-get download -qq "pipewire-alsa=$version" && dpkg --extract ./*.deb . && rm ./*.deb) &&
        touch "$folder/$version"
}

go_without() {
    [[ -z ${CI-} ]] || fail "$1, and CI runs every test."
    echo "$1, so the tests that need it will be skipped."
}

system_for_tests() {
    install_room || go_without "No sound server is available"
    has chromium || has chromium-browser || install_packages chromium || go_without "Chromium is not available"
    # The pages are laid out for a phone's font, and the one that Linux falls back on is far wider.
    case $(package_manager) in
    apt-get) install_packages fonts-liberation ;;
    dnf) install_packages liberation-sans-fonts ;;
    esac || go_without "Liberation Sans is not available"
}

make_venv() {
    # A venv stops working when its Python is upgraded away, and one that was interrupted has no pip.
    if "$venv/bin/python" -m pip --version >/dev/null 2>&1; then return; fi
    run "$(find_python)" -m venv --clear "$venv" || fail "the virtual environment could not be made."
}

for_play() {
    system_for_play
    make_venv
}

install_project() {
    echo "Installing the Python packages. The first time, this takes a minute or two."
    run "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${1:+[$1]}" ||
        fail "the Python packages could not be installed. Check the network, and see the messages above."
}

fetch_models() {
    echo "Fetching the models that the tests use."
    "$venv/bin/python" -P - <<'END' || fail "the models could not be fetched."
import sys

from host.audio.recognition.recognizers import load_recognizer
from host.audio.synthesis.renderer import open_renderer
from host.errors import HostError

try:
    load_recognizer("moonshine")
    open_renderer("piper").close()
except HostError as error:
    sys.exit(str(error))
END
}

# Standard input and output belong to the host: piped answers must not be eaten, nor its lines mixed with these.
once() {
    local stamp=$venv/set-up/$1${2:+-$2} state
    state="$root $(cat "$root/pyproject.toml" "$root/script/setup.sh" | cksum)"
    if [[ -x $venv/bin/python && -f $stamp && $(<"$stamp") == "$state" ]]; then return; fi
    "$@" </dev/null >&2
    mkdir -p "$venv/set-up"
    echo "$state" >"$stamp"
}
