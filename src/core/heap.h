// Tuning the memory allocator, which is a choice for a program to make and not for the library.
#pragma once

namespace orogen {

// For a short run that fills hundreds of MiB once: faulting them in 4 KiB at a time is a fifth of a first picture.
// Freed memory is then reused rather than given back. Call it before starting any thread.
void prefer_large_pages();

}  // namespace orogen
