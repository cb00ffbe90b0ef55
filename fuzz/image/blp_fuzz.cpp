// Fuzz targets for the games' own texture formats.
#include "image/blp.h"
#include "image/dds.h"
#include "image/dxt.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

std::vector<Bytes> blp_seeds() {
  const Image image(8, 8, {200, 100, 50, 128});
  std::vector<Bytes> seeds{encode_blp1(image, 80), encode_blp2(image, false), encode_blp2(image, true)};
  for (const int encoding : {1, 3}) {  // The same bytes, read as palette indices and as plain pixels.
    Bytes& seed = seeds.emplace_back(encode_blp2(image, true));
    seed[8] = static_cast<uint8_t>(encoding);
    seed.resize(seed.size() + 256);
  }
  return seeds;
}

std::vector<Bytes> dds_seeds() {
  std::vector<Bytes> seeds;
  for (const int flags : {0x4, 0x41}) {
    Writer writer;
    writer.tag("DDS ");
    writer.array(std::array{124, 0, 4, 4});
    writer.zeros(60);
    writer.i32(flags);
    writer.tag("DXT5");
    writer.array(std::array{16, 0xF00, 0xF0, 0xF, 0xF000});
    writer.zeros(20);
    write_dxt(writer, Dxt::dxt5, Image(8, 4));
    seeds.push_back(writer.take());
  }
  return seeds;
}

const Registration blp_target({"blp", [](ByteView bytes) { decode_blp(bytes, "fuzz"); }, blp_seeds});
const Registration dds_target({"dds", [](ByteView bytes) { decode_dds(bytes, "fuzz"); }, dds_seeds});

}  // namespace
}  // namespace orogen::fuzz
