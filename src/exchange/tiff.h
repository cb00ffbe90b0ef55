// TIFF and GeoTIFF elevation data, through libtiff.
#pragma once

#include "exchange/elevation.h"

struct tiff;

namespace orogen {

bool is_tiff(ByteView bytes);
// The first band of the first image: strips or tiles, integers or floats. GDAL's no-data value, and blocks
// that were never written, become voids. Colours are read as heights_of_image does.
Elevation decode_tiff(ByteView bytes, const std::string& name, SampleType type, Report& report);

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
