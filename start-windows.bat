@echo off
rem Installs what gin-tutor needs for this user, then starts it with the arguments given.
rem cmd.exe can misread a command that is not ASCII, so the sentences stand at the end, as data.
setlocal DisableDelayedExpansion
chcp 65001 >nul
set "self=%~f0"
set "here=%~dp0"

set "problem=zip"
if not exist "%here%pyproject.toml" goto fail
pushd "%here%"

rem Outside this folder, which may be synced to a cloud or too deep for Windows' limit on paths.
set "app=%LOCALAPPDATA%\gin-tutor-app"
set "python=%app%\env\Scripts\python"
set "PATH=%PATH%;%here%;%app%\uv;%USERPROFILE%\.local\bin"

if exist mirrors.txt for /f "eol=# tokens=1,2 delims== " %%i in (mirrors.txt) do if not "%%~j"=="" (
    if "%%i"=="UV_DEFAULT_INDEX" set "%%i=%%~j"
    if "%%i"=="UV_PYTHON_INSTALL_MIRROR" set "%%i=%%~j"
)

if not exist "%app%\env" call :say first

set "problem=uv"
set "UV_UNMANAGED_INSTALL=%app%\uv"
call uv --version >nul 2>&1
if errorlevel 1 call powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call uv --version >nul 2>&1
if errorlevel 1 goto fail

rem Python 3.13 has wheels on ARM as well. Once all is installed, neither command needs the network.
set "problem=install"
call "%python%" -V >nul 2>&1
if not %errorlevel%==0 call uv venv --quiet --clear --no-project --python 3.13 "%app%\env"
if not %errorlevel%==0 goto fail
rem Named as an argument, the project would be built again at every start, which needs the network.
echo -e . >"%app%\project.txt"
call uv pip install --python "%app%\env" --only-binary :all: -r "%app%\project.txt"
if not %errorlevel%==0 goto fail

set "problem=app"
call "%python%" -m gin_core %*
if not %errorlevel%==0 goto fail
exit /b 0

:fail
echo.
call :say %problem%
call :say close
pause >nul
exit /b 1

:say
rem The loop skips its own line, which would crash Wine, where this file is tested.
@for /f "usebackq eol=@ tokens=1,*" %%a in ("%self%") do if "%%a"=="::%1" echo %%b
exit /b 0

::first 第一次启动要联网下载，可能需要几分钟……
::first The first start downloads what it needs, which can take a few minutes...
::zip 请先把整个压缩包解压（右键点它，选“全部解压缩”），再从解压出来的文件夹里打开这个文件。
::zip Extract the whole zip first: right-click it, choose Extract All, then open this file in the new folder.
::uv 没能下载安装工具 uv。请检查网络后再试；在中国大陆，请看 docs\install.md 的“在中国大陆安装”。
::uv Could not download uv, the installer. Check the network and try again, or see docs\install.md.
::install 安装没有完成，原因见上。请检查网络后再试；在中国大陆，请在这个文件夹的 mirrors.txt 里填上镜像地址。
::install The installation stopped, for the reason above. Check the network, or name a mirror in mirrors.txt.
::app 金拉米教练出错退出了，原因见上。
::app Gin Tutor stopped with an error, shown above.
::close 按任意键关闭。 Press any key to close.
