@echo off
rem Unlike cd, pushd also reaches a folder on a school's network.
pushd "%~dp0"
rem Started inside the zip, this file is copied to a temporary folder without the program.
if not exist number_guess.exe (
    echo Unpack the download first: right-click the zip and choose Extract All.
    pause
    exit /b 1
)
rem In a console of its own, the program knows that it was double-clicked.
start "Number Guess" .\number_guess.exe window
