/* A fake PowerShell that writes the file to open, and its own command line, to asked.txt. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(void)
{
    FILE *log = fopen("asked.txt", "w, ccs=UTF-8");
    return !log || fwprintf(log, L"%ls\n%ls", _wgetenv(L"OPEN_RS_TARGET"), GetCommandLineW()) < 0;
}
