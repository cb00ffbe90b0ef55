#include "vfs/storm.h"

#include <utility>

#include "platform/process.h"

namespace orogen::storm {

bool unpack(ByteView packed, bool names_method, std::span<uint8_t> out) {
  Bytes input(packed.begin(), packed.end());
  const auto fill = [&](uint8_t* target) {
    auto size = static_cast<int>(out.size());
    const auto method = names_method ? SCompDecompress : SCompExplode;
    return method(target, &size, input.data(), static_cast<int>(input.size())) != 0 && std::cmp_equal(size, out.size());
  };
  // The Huffman decoder, which only sounds need, writes out of bounds on damaged input.
  const bool is_huffman = names_method && (packed[0] & MPQ_COMPRESSION_HUFFMANN) != 0;
  return is_huffman ? platform::fill_in_another_process(out, fill) : fill(out.data());
}

}  // namespace orogen::storm
