// The names that --input-type takes, in the order of SampleType.
#pragma once

#include <array>
#include <string_view>

#include "orogen/options.h"

namespace orogen {

inline constexpr std::array sample_type_names{"guess", "u8",  "u16",   "u16be",     "i16",
                                              "i16be", "f32", "f32be", "terrarium", "mapbox"};

inline std::string_view to_string(SampleType type) { return sample_type_names.at(static_cast<size_t>(type)); }
inline bool is_color_code(SampleType type) { return type == SampleType::terrarium || type == SampleType::mapbox; }

}  // namespace orogen
