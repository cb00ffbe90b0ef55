// StormLib defines this beside its file streams, which are left out. Orogen goes by the functions' results alone.
#include <StormLib.h>

#ifndef _WIN32
void SetLastError(DWORD) {}
#endif
