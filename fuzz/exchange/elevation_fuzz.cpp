#include "exchange/elevation.h"
#include "exchange/sample_heights.h"
#include "exchange/tiff.h"
#include "image/png.h"
#include "scratch_file.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// The first byte chooses the format, and what is said of its samples.
void read_raw_heights(ByteView bytes) {
  if (bytes.empty()) return;
  Report report;
  (void)decode_elevation(bytes.subspan(1), std::array{"N10E010.hgt", "a.r16", "a.r32"}.at(bytes[0] % 3), {}, {}, report,
                         static_cast<SampleType>(bytes[0] / 3 % 8));
}

std::function<void(ByteView)> heights_called(const char* name) {
  return [name](ByteView bytes) {
    Report report;
    const HeightScale companion{.cells = {2, 2}, .sketch = std::string(64, '0') + std::string(64, 'f')};
    (void)decode_elevation(bytes, name, {}, bytes.size() % 2 == 0 ? std::optional(companion) : std::nullopt, report);
  };
}

std::vector<Bytes> tiff_seeds() {
  const ScratchFile file;
  TiffWriter writer(file.path, {{2, 1}});
  for (std::array<float, 3> row : {std::array{1.0F, 2.0F, NAN}, std::array{4.0F, 5.0F, 6.0F}}) writer.write_row(row);
  writer.finish();
  const test::SampleTiff turned{
      2, 2, Bytes(8, 1), {{258, {16}}, {34735, {1, 1, 0, 1, 1024, 0, 1, 2}}}, {{34264, {0, 1, 0, 0, 1, 0, 0, 0}}}};
  const test::SampleTiff colored{2, 2, Bytes(12, 1), {{258, {8, 8, 8}}, {262, {2}}, {274, {6}}, {277, {3}}}};
  return {read_file(file.path), turned.bytes(), colored.bytes()};
}

const Registration raw_heights_target({"raw_heights", read_raw_heights,
                                       [] { return std::vector<Bytes>{Bytes(19, 0), Bytes(19, 1), Bytes(17, 2)}; }});
const Registration tiff_target({"tiff", heights_called("a.tif"), tiff_seeds});
const Registration esri_grid_target({"esri_grid", heights_called("a.asc"), [] {
                                       return std::vector<Bytes>{
                                           to_bytes("ncols 3\nnrows 3\nxllcorner 5\nyllcenter 40\ncellsize "
                                                    "0.01\nNODATA_value -1\n1 2 3\n4,5 -1 nan\n-9999 0 1e2\n")};
                                     }});
const Registration packed_heights_target({"packed_heights", heights_called("N10E010.hgt.gz"),
                                          [] { return std::vector<Bytes>{test::sample_gzip()}; }});
const Registration exr_target({"exr", heights_called("a.exr"), [] {
                                 return std::vector<Bytes>{test::sample_exr(3, 3, test::sample_hills(3, 3, 0, 9))};
                               }});
const Registration colored_heights_target({"colored_heights", heights_called("a.png"), [] {
                                             return std::vector<Bytes>{
                                                 encode_png(Image(3, 3, {128, 9, 70, 255}), false)};
                                           }});
const Registration height_scale_target({"height_scale",
                                        [](ByteView bytes) { (void)decode_scale(as_text(bytes), "a.scale.json"); },
                                        [] { return std::vector<Bytes>{to_bytes(encode_scale({{4, 4}}))}; }});

}  // namespace
}  // namespace orogen::fuzz
