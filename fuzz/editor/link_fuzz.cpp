#include "core/text.h"
#include "editor/link.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

void read_link_fields(ByteView bytes) { (void)editor::read_link(Value::from_json(decode_text(bytes), "a link")); }

std::vector<Bytes> sample_links() {
  return {to_bytes(R"({"v": "1", "size": "64x32", "seed": "7", "sea": "0.5", "formula": "a = 2; a*x",
"steps": "erode\nwater 1", "edits": "paste . from=0,0,9,9 to=0,0", "game": "wc3"})")};
}

const Registration link_target({"link", read_link_fields, sample_links});

}  // namespace
}  // namespace orogen::fuzz
