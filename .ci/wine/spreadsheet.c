/* A fake spreadsheet program. It shows that it was given FILE by creating FILE.opened. */
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t **arguments)
{
    wchar_t name[1024];
    if (count != 2 || swprintf(name, 1024, L"%ls.opened", arguments[1]) < 0)
        return 1;
    return !_wfopen(name, L"w");
}
