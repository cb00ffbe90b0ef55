// What the installed functions promise: options are checked, and every failure is an Error.
#pragma once

#include <filesystem>

#include "core/fail.h"
#include "orogen/options.h"
#include "orogen/terrain.h"

namespace orogen {

// Each throws Error(bad_argument) or Error(limit).
void check_options(const OpenOptions& options);
void check_options(const ShapeOptions& options);
void check_options(const EditOptions& options);
void check_options(const RenderOptions& options);
// The same for a terrain that a caller filled in.
void check_terrain(const Terrain& terrain);

template <class Work>
auto with_own_errors(const Work& work) {
  try {
    return work();
  } catch (const std::filesystem::filesystem_error& error) {
    fail(ErrorCode::io, "{}: {}", error.path1().string(), error.code().message());
  }
}

}  // namespace orogen
