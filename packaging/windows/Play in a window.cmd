@echo off
rem Started inside the zip, this file is copied to a temporary folder without the program.
if not exist "%~dp0number_guess.exe" (
    echo Unpack the download first: right-click the zip and choose Extract All.
    pause
    exit /b 1
)
rem In a console of its own, the program knows that it was double-clicked,
rem and keeps its games beside itself.
start "Number Guess" "%~dp0number_guess.exe" window
