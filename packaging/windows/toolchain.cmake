# conda-forge's MinGW, which packaging/windows/package installs. Debian's garbles paths that are not ASCII.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(OROGEN_MINGW "" CACHE PATH "The folder into which gxx_impl_win-64 is installed")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES OROGEN_MINGW)
set(CMAKE_C_COMPILER ${OROGEN_MINGW}/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${OROGEN_MINGW}/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${OROGEN_MINGW}/bin/x86_64-w64-mingw32-windres)

# GCC cannot align the stack for AVX there, and a module has more sections than a plain object file can hold.
set(CMAKE_C_FLAGS_INIT "-Wa,-muse-unaligned-vector-move")
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj")

# No DLL but Windows' own is needed, and threads have Linux's 8 MiB of stack.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,8388608")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-static")
