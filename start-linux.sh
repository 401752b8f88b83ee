#!/bin/sh
# Installs what gin-tutor needs for this user, then starts it with the arguments given. macOS runs this too.

fail() {
    printf '\n'
    printf '%s\n' "$@" '' '按回车键关闭。 Press Enter to close.'
    read -r _
    exit 1
}

# A file manager starts it with no window, where an error could not be read nor the app stopped.
if [ ! -t 0 ] && [ ! -t 1 ] && [ $# = 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in 'x-terminal-emulator -e' 'gnome-terminal --' 'ptyxis --' 'konsole -e' 'xterm -e'; do
        # shellcheck disable=SC2086
        command -v "${terminal% *}" >/dev/null && exec $terminal sh "$0"
    done
fi

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
[ -f "$here/pyproject.toml" ] || fail \
    '请先把整个压缩包解压，再从解压出来的文件夹里打开这个文件。' \
    'Extract the whole zip first, then open this file in the extracted folder.'

# Numba has no build for these, which uv would report like a fault of the network.
[ "$(getconf LONG_BIT 2>/dev/null)" != 32 ] || fail \
    '金拉米教练需要 64 位的系统，这台电脑装的是 32 位的。' 'Gin Tutor needs a 64-bit system, and this one is 32-bit.'
macos=$(sw_vers -productVersion 2>/dev/null)
[ "${macos%%.*}" = 11 ] && [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ] && fail \
    '这台 Mac 需要 macOS 12 或更新的系统。请先在“系统偏好设置 → 软件更新”里升级。' \
    'This Mac needs macOS 12 or later. Upgrade it first, in System Preferences → Software Update.'

# Outside this folder, which may be synced to a cloud or hold a developer's own environment.
app=${XDG_DATA_HOME:-$HOME/.local/share}/gin-tutor-app
python=$app/env/bin/python
kept=$app/uv
PATH=$PATH:$here:$kept:$HOME/.local/bin

mirror() {
    LC_ALL=C sed -n "s/^ *$1 *=//p" "$2/mirrors.txt" 2>/dev/null | LC_ALL=C tr -d ' \t\r"' | tail -n 1
}

# The next zip will bring no uv and no mirrors, so both are kept. Release 0.1.0 left them in its own folder.
mkdir -p "$kept"
[ -f "$kept/mirrors.txt" ] || "$python" -I -c "import gin_core, pathlib, shutil, sys
for name in 'mirrors.txt', 'uv': shutil.copy(pathlib.Path(gin_core.__file__).parents[1] / name, sys.argv[1])
" "$kept" 2>/dev/null
if [ ! -f "$kept/mirrors.txt" ] || [ -n "$(mirror UV_DEFAULT_INDEX "$here")$(mirror UV_PYTHON_INSTALL_MIRROR "$here")" ]; then
    cp -f "$here/mirrors.txt" "$kept" 2>/dev/null
fi
# A Mac kills a program that was written over in place.
[ -f "$here/uv" ] && rm -f "$kept/uv" && cp "$here/uv" "$kept" && chmod +x "$kept/uv"

for name in UV_DEFAULT_INDEX UV_PYTHON_INSTALL_MIRROR; do
    value=$(mirror $name "$kept")
    [ -z "$value" ] || export "$name=$value"
done

if [ ! -x "$python" ]; then
    printf '%s\n' \
        '第一次启动要联网下载，可能需要几分钟……' 'The first start downloads what it needs, which can take a few minutes...'
    # uv runs Apple's python3 and install_name_tool, which on a new Mac only offer to install themselves.
    [ -z "$macos" ] || xcode-select -p >/dev/null 2>&1 || printf '%s\n' \
        '如果弹出窗口让你安装“命令行开发者工具”，点“取消”就行，这里用不着。' \
        'If a dialog offers the command line developer tools, Cancel is fine: they are not needed.'
fi

if ! command -v uv >/dev/null; then
    installer=https://astral.sh/uv/install.sh
    script=$(curl -LsSf -m 60 "$installer" || wget -qO- -T 60 -t 1 "$installer") &&
        printf '%s\n' "$script" | UV_UNMANAGED_INSTALL=$kept sh
    command -v uv >/dev/null || fail \
        '没能下载安装工具 uv。请检查网络后再试；在中国大陆，请看 docs/install.md 的“在中国大陆安装”。' \
        'Could not download uv, the installer. Check the network and try again, or see docs/install.md.'
fi

# Named as an argument, the project would be built again at every start.
install() {
    (cd "$here" && echo '-e .' | uv pip install "$@" --python "$python" --only-binary :all: -r -)
}

# Offline first: a folder that has moved is installed again, from what uv has already downloaded.
if [ -x "$python" ]; then
    install --offline 2>/dev/null || install
else
    # An Intel Mac has no Numba for a later Python.
    uv venv --quiet --clear --no-project --python '>=3.11,<3.14' "$app/env" && install
fi || fail \
    '安装没有完成，原因见上。请检查网络后再试；在中国大陆，请在这个文件夹的 mirrors.txt 里填上镜像地址。' \
    'The installation stopped, for the reason above. Check the network, or name a mirror in mirrors.txt.'

"$python" -m gin_core "$@" || fail \
    '金拉米教练出错退出了，原因见上。' 'Gin Tutor stopped with an error, shown above.'
