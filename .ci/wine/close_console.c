/* Simulates closing the console of the process with the given id, which Wine cannot do itself.
   Like Windows, it calls the process's handlers on a new thread, and terminates the process when
   they return or after five seconds. */
#include <stdlib.h>
#include <windows.h>

int main(int count, char **arguments)
{
    if (count != 2)
        return 2;
    HANDLE game = OpenProcess(PROCESS_ALL_ACCESS, FALSE, atoi(arguments[1]));
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    if (!game || !handlers)
        return 1;
    HANDLE thread = CreateRemoteThread(game, NULL, 0, handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (!thread)
        return 1;
    WaitForSingleObject(thread, 5000);
    TerminateProcess(game, STATUS_CONTROL_C_EXIT);
    return 0;
}
