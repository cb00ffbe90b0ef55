#include "exchange/elevation.h"
#include "exchange/tiff.h"
#include "scratch_file.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// The first byte chooses the format.
void read_raw_heights(ByteView bytes) {
  if (bytes.empty()) return;
  Report report;
  (void)decode_elevation(bytes.subspan(1), std::array{"N10E010.hgt", "a.r16", "a.r32"}.at(bytes[0] % 3), {}, {},
                         report);
}

std::vector<Bytes> tiff_seeds() {
  const ScratchFile file;
  TiffWriter writer(file.path, {{2, 1}});
  for (std::array<float, 3> row : {std::array{1.0F, 2.0F, NAN}, std::array{4.0F, 5.0F, 6.0F}}) writer.write_row(row);
  writer.finish();
  return {read_file(file.path)};
}

const Registration raw_heights_target({"raw_heights", read_raw_heights,
                                       [] { return std::vector<Bytes>{Bytes(19, 0), Bytes(19, 1), Bytes(17, 2)}; }});
const Registration tiff_target({"tiff", [](ByteView bytes) { (void)decode_tiff(bytes, "a.tif"); }, tiff_seeds});
const Registration height_scale_target({"height_scale",
                                        [](ByteView bytes) { (void)decode_scale(as_text(bytes), "a.scale.json"); },
                                        [] { return std::vector<Bytes>{to_bytes(encode_scale({{4, 4}}))}; }});

}  // namespace
}  // namespace orogen::fuzz
