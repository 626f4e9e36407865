#!/bin/sh
# Runs Friday's Windows code with Windows Python under Wine: packaging/wine.sh FOLDER [PYTEST ARGUMENTS]
# FOLDER keeps the downloads between runs. It needs micromamba, uv, and Debian's wine, wine64, xvfb, xauth, openbox and
# binutils-mingw-w64-x86-64.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?Name a folder for Wine and the downloads}/home"
folder=$(cd "$1" && pwd)
shift
cd "$folder"

[ -e python/python.exe ] ||
    micromamba create --yes --quiet --prefix "$folder/python" --root-prefix "$folder/mamba" \
        --channel conda-forge --platform win-64 python=3.11
# Later versions of Qt don't load under Wine 8.
uv pip install --quiet --python-platform windows --python-version 3.11 --target site \
    --requirement "$checkout/pyproject.toml" 'PySide6-Essentials==6.8.*' pytest pytest-asyncio pytest-timeout
printf 'import site; site.addsitedir(r"Z:%s/site")\nZ:%s\n' "$folder" "$checkout" >python/Lib/site-packages/friday.pth
# Wine 8 can't tell psutil a process's name.
echo 'import os, psutil; psutil.Process.name = lambda self, name=os.path.basename: name(self.cmdline()[0])' \
    >>python/Lib/site-packages/friday.pth
# Wine 8 lacks the library from which Rust extensions take random numbers.
printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >random.def
x86_64-w64-mingw32-ld --shared --entry 0 --output python/bcryptprimitives.dll random.def

export HOME="$folder/home" WINEPREFIX="$folder/prefix" WINEDEBUG=-all
# NumPy needs the real C runtime, which came with Python. A crash must not wait in a debugger.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"
export PYTHONPYCACHEPREFIX="Z:$folder/bytecode" LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS
[ -d prefix ] || { wine winecfg -v win10 && wineserver --wait; }
# Windows Python can't start on the handles of a file or a terminal that Wine passes through, so it gets pipes.
xvfb-run --auto-servernum --server-args "-screen 0 1366x768x24" bash -o pipefail -c '
    openbox 2>/dev/null &
    trap "kill $! 2>/dev/null" EXIT
    (trap "wineserver --kill" EXIT; true | wine python/python.exe -m pytest -p no:cacheprovider -p no:anyio "$@") 2>&1 | cat
' wine "Z:$checkout/packaging/wine_checks.py" "$@"
