// Height files with no header: .r16, .r32, .raw and SRTM's .hgt.
#pragma once

#include "exchange/elevation.h"

namespace orogen {

bool is_raw_ending(std::string_view extension);
// What the ending stands for; `guess` if it is not that of a raw file.
SampleType usual_sample_type(std::string_view extension);
size_t sample_size(SampleType type);

// With `guess`, it is the ending's type, unless only another one makes land of the bytes. That is a warning.
Elevation decode_raw(ByteView bytes, const std::string& name, std::optional<SampleCount> size, SampleType type,
                     Report& report);

}  // namespace orogen
