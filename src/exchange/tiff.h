// TIFF and GeoTIFF elevation data, through libtiff.
#pragma once

#include "exchange/elevation.h"

struct tiff;

namespace orogen {

bool is_tiff(ByteView bytes);
// The first band of the first image: strips or tiles, integers or floats. GDAL's no-data value becomes a void.
Elevation decode_tiff(ByteView bytes, const std::string& name);

// Writes float32 rows, from north to south, as they come.
class TiffWriter {
 public:
  TiffWriter(const Path& path, const HeightScale& scale);
  void write_row(std::span<float> row);
  void finish();

 private:
  std::string name_;
  std::unique_ptr<tiff, void (*)(tiff*)> file_;
  uint32_t row_ = 0;
};

}  // namespace orogen
