// A ByteSource as libzip reads it. libzip's own kind of source keeps its file open for good.
#pragma once

#include <zip.h>

#include "vfs/byte_source.h"

namespace orogen {

// Null on failure. `bytes` must outlive it.
zip_source_t* zip_source_over(const ByteSource& bytes, zip_error_t* error);

}  // namespace orogen
