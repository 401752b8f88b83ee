@echo off
rem Starts gin-tutor for the phones on this Wi-Fi.
if exist "%~dp0start-windows.bat" "%~dp0start-windows.bat" share %*
chcp 65001 >nul
@for /f "usebackq eol=@ tokens=1,*" %%a in ("%~f0") do if "%%a"=="::zip" echo %%b
pause >nul
exit /b 1

::zip 请先把整个压缩包解压（右键点它，选“全部解压缩”），再从解压出来的文件夹里打开这个文件。
::zip Extract the whole zip first: right-click it, choose Extract All, then open this file in the new folder.
