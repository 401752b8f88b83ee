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

rem Numba has no 32-bit build, which uv would report like a fault of the network.
set "problem=bits"
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto fail

rem Outside this folder, which may be synced to a cloud or too deep for Windows' limit on paths.
set "app=%LOCALAPPDATA%\gin-tutor-app"
set "python=%app%\env\Scripts\python"
set "kept=%app%\uv"
set "PATH=%PATH%;%here%;%kept%;%USERPROFILE%\.local\bin"

rem The next zip will bring no uv and no mirrors, so both are kept. Release 0.1.0 left them in its own folder.
if not exist "%kept%" mkdir "%kept%"
set "fetch=import gin_core, pathlib, shutil, sys; old = pathlib.Path(gin_core.__file__).parents[1]"
set "fetch=%fetch%; [shutil.copy(old / name, sys.argv[1]) for name in ('mirrors.txt', 'uv.exe')]"
if not exist "%kept%\mirrors.txt" call "%python%" -I -c "%fetch%" "%kept%" >nul 2>&1
if exist uv.* copy /y uv.* "%kept%" >nul
set "named="
if exist mirrors.txt for /f "eol=# tokens=1,2 delims== " %%i in (mirrors.txt) do if not "%%~j"=="" (
    if "%%i"=="UV_DEFAULT_INDEX" set "named=yes"
    if "%%i"=="UV_PYTHON_INSTALL_MIRROR" set "named=yes"
)
if not exist "%kept%\mirrors.txt" set "named=yes"
if defined named copy /y mirrors.txt "%kept%" >nul 2>&1

if exist "%kept%\mirrors.txt" for /f "usebackq eol=# tokens=1,2 delims== " %%i in ("%kept%\mirrors.txt") do if not "%%~j"=="" (
    if "%%i"=="UV_DEFAULT_INDEX" set "%%i=%%~j"
    if "%%i"=="UV_PYTHON_INSTALL_MIRROR" set "%%i=%%~j"
)

if not exist "%app%\env" call :say first

set "problem=uv"
set "UV_UNMANAGED_INSTALL=%kept%"
call uv --version >nul 2>&1
if errorlevel 1 call powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call uv --version >nul 2>&1
if errorlevel 1 goto fail

set "problem=install"
rem Named as an argument, the project would be built again at every start.
echo -e . >"%app%\project.txt"
call "%python%" -c "import sys; sys.exit(sys.maxsize == 2**31 - 1)" >nul 2>&1
if not %errorlevel%==0 goto create
rem Offline first: a folder that has moved is installed again, from what uv has already downloaded.
call uv pip install --offline --python "%app%\env" --only-binary :all: -r "%app%\project.txt" 2>nul
if %errorlevel%==0 goto play
goto install

:create
rem Asked only for 3.13, uv would take a 32-bit one that it found. Windows on ARM runs this one too.
call uv venv --quiet --clear --no-project --python cpython-3.13-windows-x86_64 "%app%\env"
if not %errorlevel%==0 goto fail

:install
call uv pip install --python "%app%\env" --only-binary :all: -r "%app%\project.txt"
if not %errorlevel%==0 goto fail

:play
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
::bits 金拉米教练需要 64 位的 Windows，这台电脑装的是 32 位的。
::bits Gin Tutor needs a 64-bit Windows, and this one is 32-bit.
::uv 没能下载安装工具 uv。请检查网络后再试；在中国大陆，请看 docs\install.md 的“在中国大陆安装”。
::uv Could not download uv, the installer. Check the network and try again, or see docs\install.md.
::install 安装没有完成，原因见上。请检查网络后再试；在中国大陆，请在这个文件夹的 mirrors.txt 里填上镜像地址。
::install The installation stopped, for the reason above. Check the network, or name a mirror in mirrors.txt.
::app 金拉米教练出错退出了，原因见上。
::app Gin Tutor stopped with an error, shown above.
::close 按任意键关闭。 Press any key to close.
