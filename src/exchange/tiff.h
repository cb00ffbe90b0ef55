// TIFF and GeoTIFF elevation data, through libtiff.
#pragma once

#include "core/output.h"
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
  // What libtiff writes to. A failure is kept, since an exception may not pass through it.
  struct Sink {
    OutputFile output;
    uint64_t position = 0;
    std::exception_ptr failure;
  };
  static tiff* open(Sink& sink);
  void check(bool has_worked) const;

  std::string name_;
  Sink sink_;
  std::unique_ptr<tiff, void (*)(tiff*)> file_;
  uint32_t row_ = 0;
};

}  // namespace orogen
