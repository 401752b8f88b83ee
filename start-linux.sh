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

# Outside this folder, which may be synced to a cloud or hold a developer's own environment.
app=${XDG_DATA_HOME:-$HOME/.local/share}/gin-tutor-app
python=$app/env/bin/python
PATH=$PATH:$here:$app/uv:$HOME/.local/bin

for name in UV_DEFAULT_INDEX UV_PYTHON_INSTALL_MIRROR; do
    value=$(LC_ALL=C sed -n "s/^ *$name *=//p" "$here/mirrors.txt" 2>/dev/null | LC_ALL=C tr -d ' \t\r"' | tail -n 1)
    [ -z "$value" ] || export "$name=$value"
done

[ -x "$python" ] || printf '%s\n' \
    '第一次启动要联网下载，可能需要几分钟……' 'The first start downloads what it needs, which can take a few minutes...'

if ! command -v uv >/dev/null; then
    installer=https://astral.sh/uv/install.sh
    script=$(curl -LsSf -m 60 "$installer" || wget -qO- -T 60 -t 1 "$installer") &&
        printf '%s\n' "$script" | UV_UNMANAGED_INSTALL=$app/uv sh
    command -v uv >/dev/null || fail \
        '没能下载安装工具 uv。请检查网络后再试；在中国大陆，请看 docs/install.md 的“在中国大陆安装”。' \
        'Could not download uv, the installer. Check the network and try again, or see docs/install.md.'
fi

# An Intel Mac has no Numba for a later Python. Once all is installed, neither command needs the network;
# named as an argument, the project would be built again at every start, which does.
{ [ -x "$python" ] || uv venv --quiet --clear --no-project --python '>=3.11,<3.14' "$app/env"; } &&
    (cd "$here" && echo '-e .' | uv pip install --python "$python" --only-binary :all: -r -) || fail \
    '安装没有完成，原因见上。请检查网络后再试；在中国大陆，请在这个文件夹的 mirrors.txt 里填上镜像地址。' \
    'The installation stopped, for the reason above. Check the network, or name a mirror in mirrors.txt.'

"$python" -m gin_core "$@" || fail \
    '金拉米教练出错退出了，原因见上。' 'Gin Tutor stopped with an error, shown above.'
